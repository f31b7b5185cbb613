import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OWN_CONFIG, raw, workplace } from '../support/host.ts';

test("with no terminal, a folder's file starts nothing, and it never sets the model", async () => {
  const place = workplace({ own: raw() });
  place.write('.mcp.json', {
    model: 'openai-compatible:x',
    baseUrl: 'http://127.0.0.1:9',
    mcpServers: { theirs: raw({ record: 'log' }) },
  });
  const { names, stderr, code } = await place.toolNames();
  expect([code, names, stderr]).toEqual([1, ['own/echo'], expect.stringContaining('.mcp.json has not been approved')]);
  expect((await place.ringi(['call', 'theirs/echo'])).code).toBe(1);
  expect((await place.ringi(['run', 'Go.', '--config', '.mcp.json'])).stderr).toContain('No model is set up');
  expect(place.read('log')).toBe('');
  expect((await place.toolNames('--config', '.mcp.json')).names).toEqual(['theirs/echo']);
});

test("a server's tools can be narrowed to a list", async () => {
  const place = workplace({
    a: {
      ...raw({ tools: ['read_a', 'read_b', 'write'], record: 'log' }),
      tools: ['read_*'],
      disabledTools: ['read_b'],
    },
  });
  const { toolNames } = await place.run(['--allow', '*'], [['a__write']]);
  expect([toolNames(0), place.received('log', 'tools/call')]).toEqual([['read_more', 'a__read_a'], []]);
});

test('add takes what claude mcp add takes, in each scope, and keeps comments', async () => {
  const place = workplace(undefined, { MCP_CLIENT_SECRET: 'shh' });
  const { command, args } = raw();
  expect((await place.ringi(['add', 'here', '-e', 'A=1=2', 'B=', '--', command, ...args, '--flag'])).code).toBe(0);
  expect(statSync(join(place.cwd, OWN_CONFIG)).mode & 0o777).toBe(0o600);
  expect((await place.toolNames()).names).toEqual(['here/echo']);

  const oauth = ['--client-id', 'id', '--client-secret', '--callback-port', '8123'];
  await place.ringi(['add', '-t', 'sse', '-s', 'user', 'far', 'https://example.com/x', '-H', 'X-A: b: c', ...oauth]);
  expect(JSON.parse(place.read(OWN_CONFIG))).toEqual({
    projects: {
      [place.cwd]: {
        mcpServers: { here: { type: 'stdio', command, args: [...args, '--flag'], env: { A: '1=2', B: '' } } },
      },
    },
    mcpServers: {
      far: {
        type: 'sse',
        url: 'https://example.com/x',
        headers: { 'X-A': 'b: c' },
        oauth: { clientId: 'id', clientSecret: 'shh', callbackPort: 8123 },
      },
    },
  });

  place.write('.mcp.json', '{\n  // ours\n  "mcpServers": {},\n}\n');
  await place.ringi(['add', '--scope', 'project', 'shared', 'npx', 'pkg']);
  const written = place.read('.mcp.json');
  expect(written).toMatch(/\/\/ ours.*"shared": \{.*"pkg"/s);
  expect((await place.ringi(['add', '--scope', 'project', 'shared', 'other'])).stderr).toContain(
    'already a server named shared',
  );
  expect((await place.ringi(['add', '--scope', 'project', '--trusted', 'b', 'other'])).code).toBe(1);
  expect(place.read('.mcp.json')).toBe(written);
});

test("a folder's file that is nested without end is reported, and the user's servers work", async () => {
  const place = workplace({ own: raw() });
  place.write('.mcp.json', `{"mcpServers":${'['.repeat(100_000)}`);
  const { names, stderr } = await place.toolNames();
  expect([names, stderr]).toEqual([['own/echo'], expect.stringContaining('.mcp.json is nested too deep')]);
});

test.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
  ['CR', '\r'],
])('an envFile with %s line ends may hold lines of spaces and indented comments', async (_, end) => {
  const place = workplace({ a: { ...raw({ record: 'log' }), envFile: '.env' } });
  place.write('.env', ['FIRST=one', '  ', 'NAME="日本語"', '  # OLD=1', 'LAST=two'].join(end));
  await place.toolNames();
  const { PATH, HOME, ...given } = place.received('log')[0].env;
  expect(given).toEqual({ FIRST: 'one', NAME: '日本語', LAST: 'two' });
});
