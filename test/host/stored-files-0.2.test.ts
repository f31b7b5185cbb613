// The fixture is what one chat of 0.2.0 wrote. Its answers were `s` for logs, `sl` for notes, `c` for mail and `b` for
// tickets, and it was then compacted. Only what depends on the config file's path and on a port has a placeholder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sha256 } from '../../src/base/secrets.ts';
import { OWN_CONFIG, sessionServer, workplace } from '../support/host.ts';

const SERVERS = ['logs', 'notes', 'mail', 'tickets'];

async function placeWithFixture() {
  const { origin } = await sessionServer();
  const urlOf = (name) => `${origin}/${name}`;
  const place = workplace(Object.fromEntries(SERVERS.map((name) => [name, { url: urlOf(name) }])));
  const config = join(place.cwd, OWN_CONFIG);
  // Written out, since with another formula every saved permission would be revoked.
  const fingerprintOf = (name) =>
    sha256(
      JSON.stringify([config, ['mcpServers', name], { url: urlOf(name) }, JSON.stringify([urlOf(name), [], false])]),
    );
  for (const [name, path] of Object.entries({
    'permissions.json': 'permissions.json',
    'held-data.json': 'held-data.json',
    'conversation.jsonl': `conversations/${sha256(place.cwd).slice(0, 16)}/saved.jsonl`,
  })) {
    const text = readFileSync(`test/fixtures/host-0.2/${name}`, 'utf8')
      .replaceAll('CONFIG_FILE', config)
      .replace(/FINGERPRINT_OF_(\w+)/g, (_, server) => fingerprintOf(server));
    place.write(`.config/ringi/${path}`, text);
  }
  return place;
}

test('a conversation of 0.2 goes on from its summary, and every kind of permission holds', async () => {
  const place = await placeWithFixture();
  const calls = ['notes', 'mail', 'tickets', 'logs'].map((name) => [[`${name}__save`]]);
  const { code, stderr, requests, results } = await place.run(
    ['--resume', '--allow-flow', '*:logs', '--allow-flow', 'tickets:mail'],
    ...calls,
  );
  expect(code, stderr).toBe(0);
  expect(results().slice(-4)).toEqual(Array(4).fill('saved in s1'));
  const sent = JSON.stringify(requests[0].messages);
  expect(sent, 'its --system, its summary and what followed').toMatch(
    /敬語で答える.*要約: 障害 4711.*どういたしまして/,
  );
  expect(sent, 'what was compacted').not.toContain('メモメモ');
});

test('the record of 0.2 still says whose data a local server holds', async () => {
  const place = await placeWithFixture();
  const flags = ['--allow', 'mail/*', '--allow-flow', 'notes:mail'];
  const { results } = await place.run(flags, [['notes__save']], [['mail__save']]);
  expect(results()).toEqual(['saved in s1', expect.stringContaining('logs:mail')]);
});
