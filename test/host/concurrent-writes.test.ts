import { spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FOR_NODE } from '../../scripts/bundling.mjs';
import { tryToHold } from '../../src/host/home.ts';
import { RINGI, startNode } from '../support/command.ts';
import { OWN_CONFIG, workplace } from '../support/host.ts';
import { scratchFolder } from '../support/needs.ts';

const source = (path) => JSON.stringify(`./src/host/${path}`);

/** A program of our own sources, bundled, since each process would take seconds to load them. */
async function program(contents) {
  const folder = scratchFolder();
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const outfile = join(folder, 'program.mjs');
  await build({ ...FOR_NODE, stdin: { contents, resolveDir: process.cwd() }, outfile });
  return ({ cwd }, ...args) => startNode([outfile, ...args], { cwd, input: null });
}

test('eight adds at once keep eight, also through a link to a file that is not there yet', async () => {
  const place = workplace();
  const names = [...'abcdefgh'];
  place.write('dotfiles/README', '');
  mkdirSync(join(place.cwd, '.config/ringi'), { recursive: true });
  symlinkSync('../../dotfiles/ringi.json', join(place.cwd, OWN_CONFIG));
  const where = (index) => (index % 2 ? ['--scope', 'user'] : ['--config', 'dotfiles/ringi.json']);
  const outcomes = await Promise.all(names.map((name, index) => place.ringi(['add', ...where(index), name, 'cat'])));

  expect(outcomes.filter(({ code }) => code !== 0)).toEqual([]);
  expect(Object.keys(JSON.parse(place.read('dotfiles/ringi.json')).mcpServers).sort()).toEqual(names);
  expect(lstatSync(join(place.cwd, OWN_CONFIG)).isSymbolicLink()).toBe(true);
  expect(statSync(join(place.cwd, OWN_CONFIG)).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(place.cwd, 'dotfiles')).sort()).toEqual(['README', 'ringi.json']);
});

test('processes that write at once lose no permission, token, era or edit of a config file', async () => {
  const place = workplace();
  const startWriter = await program(
    `import { addEntry } from ${source('config/add.ts')};
      import { removeEntry } from ${source('config/remove.ts')};
      import { eraStore } from ${source('connections/era-store.ts')};
      import { oauthStore } from ${source('connections/oauth-store.ts')};
      import { savedPermissions } from ${source('policy/saved-permissions.ts')};
      console.log('ready');
      for await (const _ of process.stdin);
      for (let round = 0; round < 10; round++) {
        const name = process.argv[2] + round;
        savedPermissions.update(({ folders }) => folders.push({ file: name, fingerprint: '' }));
        await oauthStore.saveTokens(name, { issuer: '', tokens: {} });
        await eraStore.saveLegacyUntil(name, Date.now() + 1e6);
        addEntry(name, { command: 'cat' }, { scope: 'project' });
        if (round % 2) await removeEntry(name, {});
      }`,
  );
  const writers = ['a', 'b', 'c'].map((name) => startWriter(place, name));
  await expect
    .poll(() => writers.map(({ output }) => output.stderr || output.stdout))
    .toEqual(Array(3).fill('ready\n'));
  for (const { child } of writers) child.stdin.end();
  for (const { finished } of writers) expect(await finished).toMatchObject({ code: 0, stderr: '' });

  const count = (file, key) => Object.keys(JSON.parse(place.read(file))[key]).length;
  expect({
    permissions: count('.config/ringi/permissions.json', 'folders'),
    tokens: count('.config/ringi/oauth.json', 'tokens'),
    eras: count('.config/ringi/old-era.json', 'until'),
    servers: count('.mcp.json', 'mcpServers'),
  }).toEqual({ permissions: 30, tokens: 30, eras: 30, servers: 15 });
  expect(readdirSync(place.cwd).sort()).toEqual(['.config', '.mcp.json']);
});

test('a lock lasts as long as its process, and a writer that was killed leaves nothing in the way', async () => {
  const place = workplace();
  vi.stubEnv('RINGI_HOME', join(place.cwd, '.config/ringi'));
  onTestFinished(() => vi.unstubAllEnvs());
  const startHolder = await program(
    `import { writeFileSync, writeSync } from 'node:fs';
    import { tryToHold, withWriteLock } from ${source('home.ts')};
    tryToHold('a conversation');
    withWriteLock(() => {
      writeFileSync('.mcp.json.ringi-new', '{"mcpS');
      writeSync(1, 'writing');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    });`,
  );
  const holder = startHolder(place);
  await expect.poll(() => holder.output.stderr || holder.output.stdout).toBe('writing');
  expect(tryToHold('a conversation')).toBeUndefined();
  const adding = place.ringi(['add', '--scope', 'project', 'a', 'cat']);
  holder.child.kill('SIGKILL');
  await holder.finished;

  expect((await adding).code).toBe(0);
  expect(readdirSync(place.cwd).sort()).toEqual(['.config', '.mcp.json']);
  const unlock = tryToHold('a conversation');
  const countLockFiles = () => readdirSync(join(place.cwd, '.config/ringi/locks')).length;
  const whileHeld = countLockFiles();
  unlock();
  expect(countLockFiles()).toBe(whileHeld - 1);
});

test('a write that does not fit leaves the old file whole', () => {
  const place = workplace();
  const text = `// ${'x'.repeat(5000)}\n{ "mcpServers": {} }`;
  place.write('.mcp.json', text);
  const add = [process.execPath, RINGI, 'add', '--scope', 'project', 'a', 'cat'];
  const options = { cwd: place.cwd, env: { HOME: place.cwd }, encoding: 'utf8' };
  const { status, stderr } = spawnSync('/bin/sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...add], options);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot write')]);
  expect(place.read('.mcp.json')).toBe(text);
  expect(readdirSync(place.cwd).sort()).toEqual(['.config', '.mcp.json']);
});
