import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { env } = process;

function npm(...args) {
  // These undo what the npm that runs this script hands down through the environment.
  const here = ['--global=false', '--location=project', '--prefix=.', '--dry-run=false'];
  // Only to stderr, since programs read the stdout of `npm pack`.
  execFileSync(process.execPath, [env.npm_execpath, ...args, ...here, '--ignore-scripts'], { stdio: [0, 2, 2] });
}

// Before version 12, npm would link the command to a clone that it then deletes.
const isInNpmsClone = '_PACOTE_NO_PREPARE_' in env;
if (isInNpmsClone && env.npm_config_global === 'true' && env.npm_config_install_links !== 'true') {
  console.error('To install Ringi globally from git with this version of npm, add --install-links.');
  process.exit(1);
}

// A global install from git and `npm ci --omit=dev` both come here without what the build bundles.
const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const lacksDevDependencies = Object.keys(devDependencies).some((name) => !existsSync(`node_modules/${name}`));
if (lacksDevDependencies) npm('ci', '--include=dev');
await import('./build.mjs');
// NODE_ENV is how npm tells a script that it was asked to omit them.
if (lacksDevDependencies && env.NODE_ENV === 'production') npm('prune', '--omit=dev');
