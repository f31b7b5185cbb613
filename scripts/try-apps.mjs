// Installs real AI apps from npm, has each write a draft, and has those with a model file an issue through the gateway.
// Usage: try-apps.mjs [FOLDER_TO_INSTALL_IN_AND_KEEP]
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { APPS } from './try-apps/apps.mjs';

function install(folder) {
  const isInstalled = ({ npm, version }) => {
    const manifest = join(folder, 'node_modules', npm, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  };
  const missing = APPS.filter((app) => !isInstalled(app)).map(({ npm, version }) => `${npm}@${version}`);
  if (!missing.length) return;
  // No install scripts, so that none of the apps' code runs outside the namespace.
  const flags = ['--prefix', folder, '--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, ...missing], { stdio: ['ignore', 2, 2] });
}

function tryInIsolation(folder, home) {
  // The process namespace ends whatever an app leaves running.
  const namespaces = ['--map-root-user', '--net', '--pid', '--mount-proc', '--kill-child'];
  const trial = fileURLToPath(new URL('try-apps/trial.mjs', import.meta.url));
  const PATH = `${join(folder, 'node_modules/.bin')}:${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`;
  const options = { cwd: home, env: { PATH, HOME: home }, stdio: ['ignore', 1, 2] };
  const { status, error } = spawnSync('unshare', [...namespaces, process.execPath, trial, folder], options);
  if (error) console.error(`This needs Linux and its unshare command: ${error.message}`);
  return status ?? 1;
}

const scratch = mkdtempSync(join(tmpdir(), 'ringi-apps-'));
try {
  const folder = resolve(process.argv[2] ?? join(scratch, 'apps'));
  install(folder);
  process.exitCode = tryInIsolation(folder, scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
