import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';

export const INSTALL = {
  chromium: 'apt-get install chromium-headless-shell',
  curl: 'apt-get install curl',
  firefox: 'apt-get install firefox-esr',
  git: 'apt-get install git',
  // Debian's is too old to know a mount's `files`.
  hugo: 'micromamba create -p DIR -c conda-forge hugo=0.162, and put DIR/bin on the PATH',
  jekyll: 'apt-get install jekyll',
  nginx: 'apt-get install nginx-light',
  tmux: 'apt-get install tmux',
  // Not a dev dependency, since it unpacks to 400 MB.
  githubOpenApi: 'npm install --no-save @octokit/openapi@24.0.0',
  postgres: 'apt-get install postgresql',
};

// The headless shell is what Playwright itself would run: the same engine, for a third of the CPU time.
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

// Autovacuum would keep visiting the databases that finished tests leave behind.
const THROWAWAY_SETTINGS = ['fsync=off', 'full_page_writes=off', 'autovacuum=off'].flatMap((line) => ['-c', line]);

/** More than a whole run writes. */
const SCRATCH_BYTES = 6 * 2 ** 30;

function find(name, folders = []) {
  const candidates = [...folders, ...process.env.PATH.split(delimiter)].map((folder) => join(folder, name));
  return candidates.find(existsSync);
}

export function findChromium() {
  return process.env.CHROMIUM ?? BROWSERS.map((name) => find(name)).find(Boolean);
}

function findHugo() {
  const hugo = find('hugo');
  const version = hugo && execFileSync(hugo, ['version'], { env: {}, encoding: 'utf8' });
  return Number(/ v0\.(\d+)/.exec(version)?.[1]) >= 162 ? hugo : undefined;
}

/**
 * A port that no other test gets for the next minute, even while nothing listens on it. A connection that the server
 * has closed stays in TIME_WAIT for that long, and the system passes over its port when it picks one.
 */
export async function freePort(address = '127.0.0.1') {
  const server = createServer((socket) => socket.end()).listen(0, address);
  await once(server, 'listening');
  const { port } = server.address();
  await once(connect(port, address).resume(), 'close');
  await once(server.close(), 'close');
  return port;
}

export function findInitdb() {
  const debian = '/usr/lib/postgresql';
  return find('initdb', existsSync(debian) ? readdirSync(debian).map((version) => join(debian, version, 'bin')) : []);
}

export async function startPostgres(initdb, { isDurable = false, parent = tmpdir() } = {}) {
  const folder = mkdtempSync(join(parent, 'ringi-postgres-'));
  // PostgreSQL refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) chownSync(folder, nobody.uid, nobody.gid);
  const options = { ...nobody, cwd: folder, env: { LC_ALL: 'C' } };
  execFileSync(initdb, ['-D', folder, '-U', 'ringi', '-A', 'trust', '-E', 'UTF8', '--no-sync'], options);
  const port = await freePort();
  const flags = ['-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', '', ...(isDurable ? [] : THROWAWAY_SETTINGS)];
  const server = spawn(join(dirname(initdb), 'postgres'), flags, options);
  await new Promise((ready, reject) => {
    server.stderr.on('data', (line) => `${line}`.includes('ready to accept connections') && ready());
    server.on('exit', (code) => reject(new Error(`PostgreSQL exited with ${code}`)));
  });
  return {
    url: `postgres://ringi@127.0.0.1:${port}`,
    pid: server.pid,
    async stop() {
      server.kill('SIGINT');
      await once(server, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}

/** Linux's folder in memory, if it has room and lets programs run. On a disk, each of SQLite's commits waits for it. */
function scratchParent() {
  if (process.platform !== 'linux') return tmpdir();
  const mount = /^\S+ \/dev\/shm tmpfs .*/m.exec(readFileSync('/proc/mounts', 'utf8'))?.[0];
  if (!mount || mount.includes('noexec')) return tmpdir();
  const { bavail, bsize } = statfsSync('/dev/shm');
  return bavail * bsize > SCRATCH_BYTES ? '/dev/shm' : tmpdir();
}

export default async function setup({ provide }) {
  const found = {
    chromium: findChromium(),
    curl: find('curl'),
    firefox: process.env.FIREFOX ?? find('firefox-esr') ?? find('firefox'),
    git: find('git'),
    hugo: findHugo(),
    jekyll: find('jekyll'),
    nginx: find('nginx', ['/usr/sbin']),
    tmux: find('tmux'),
    githubOpenApi: find('api.github.com.json', [resolve('node_modules/@octokit/openapi/generated')]),
    postgres: findInitdb(),
  };
  for (const [name, path] of Object.entries(found)) {
    if (path) continue;
    if (process.env.CI === 'true') throw new Error(`${name} is missing. Install it: ${INSTALL[name]}`);
    console.warn(`Skipped: the suites that need ${name}. To run them: ${INSTALL[name]}`);
  }
  const parent = scratchParent();
  const postgres = found.postgres && (await startPostgres(found.postgres, { parent }));
  const scratch = mkdtempSync(join(parent, 'ringi-test-'));
  provide('programs', { ...found, postgres: postgres?.url });
  provide('scratch', scratch);
  return async () => {
    await postgres?.stop();
    rmSync(scratch, { recursive: true, force: true });
  };
}
