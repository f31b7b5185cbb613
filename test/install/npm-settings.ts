import { execFileSync } from 'node:child_process';

const NEEDED = ['registry', 'cafile', 'proxy', 'https-proxy', 'noproxy', 'cache'];
const VARIABLES = /^(NODE_EXTRA_CA_CERTS|(https?|no)_proxy)$/i;

/** Notes how npm reaches its registry here, before the tests lose the machine's environment. */
export default function setup({ provide }) {
  const settings = JSON.parse(execFileSync('npm', ['config', 'list', '--json']));
  provide(
    'npmSettings',
    Object.fromEntries([
      ...NEEDED.map((name) => [`npm_config_${name.replace('-', '_')}`, `${settings[name] ?? ''}`]),
      ...Object.entries(process.env).filter(([name]) => VARIABLES.test(name)),
    ]),
  );
}
