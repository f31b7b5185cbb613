// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config files write their variables this way
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fingerprint } from '../../src/client/json.ts';
import { loadServers } from '../../src/host/config/load.ts';
import { OWN_CONFIG, raw, workplace } from '../support/host.ts';

function enter({ cwd }) {
  const before = process.cwd();
  process.chdir(cwd);
  vi.stubEnv('HOME', cwd);
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });
}

test("another app's file starts, lists and runs no more than it does there", async () => {
  const place = workplace(undefined, { LANG: 'ja_JP.UTF-8' });
  const readOnly = (name) => ({ name, inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } });
  const tools = ['read', 'secret', 'drop'].map(readOnly);
  place.write('theirs.json', {
    mcpServers: {
      a: { ...raw({ tools, record: 'a' }), trusted: true, excludeTools: ['drop'], env: { LANG: null } },
      off: raw({ record: 'others' }),
      boxed: { ...raw({ record: 'others' }), sandboxEnabled: true },
    },
    projects: { [place.cwd]: { disabledMcpServers: ['off'] } },
    permissions: { ask: ['mcp__a__secret'] },
  });
  const { toolNames, stderr } = await place.run(['--config', 'theirs.json'], [['a__read'], ['a__secret'], ['a__drop']]);
  expect(toolNames(0).filter((name) => name.includes('__'))).toEqual(['a__read', 'a__secret']);
  expect(place.received('a', 'tools/call').map(({ params }) => params.name)).toEqual(['read']);
  expect(place.received('a')[0].env).not.toHaveProperty('LANG');
  expect(stderr).toContain('"sandboxEnabled" asks for a sandbox');

  const call = await place.ringi(['call', 'off/echo', '--config', 'theirs.json']);
  expect([call.code, call.stderr]).toEqual([1, expect.stringContaining('"disabledMcpServers" switches it off')]);
  expect(place.read('others')).toBe('');
});

test.each([
  ['nothing else', () => ({}), ['a', 'b']],
  ["Claude Code's settings", () => ({ '.claude/settings.json': { disabledMcpjsonServers: ['a'] } }), ['b']],
  [
    "the user's list for the folder",
    (cwd) => ({ [OWN_CONFIG]: { projects: { [cwd]: { disabledMcpjsonServers: ['b'] } } } }),
    ['a'],
  ],
  ["the user's own entry that is off", () => ({ [OWN_CONFIG]: { mcpServers: { a: { disabled: true } } } }), ['b']],
])("a folder's earlier approval holds, and with %s", async (_, filesIn, started) => {
  const place = workplace();
  const mcpServers = { a: { command: 'a' }, b: { command: 'b' }, c: { command: 'c', disabled: true } };
  // As an earlier release saved it.
  const saved = '65c78f32f71c6cd130a425347b4179c37434501d14c9d544639d2c4b7b2e33c2';
  const folders = [{ file: join(place.cwd, '.mcp.json'), fingerprint: saved }];
  place.write('.mcp.json', { mcpServers });
  place.write('.config/ringi/permissions.json', { format: 1, tools: [], flows: [], folders });
  for (const [name, content] of Object.entries(filesIn(place.cwd))) place.write(name, content);
  enter(place);
  expect((await loadServers({})).map(({ name, config }) => config && name)).toEqual(started);
});

test.each([
  [{ auth: { CLIENT_ID: '${PRIVATE}' } }, 1],
  [{ scopes: ['${PRIVATE}'] }, 1],
  [{ oauth: { scopes: '${PRIVATE}' } }, 1],
  [{ oauth: { clientId: 'id', client_secret: '${PRIVATE}' } }, 1],
  [{ oauth: { client_id: 'id', scopes: 'read' } }, 0],
  [{ oauth: { clientId: '${PRIVATE}' }, headers: { A: '${PRIVATE}' } }, 0],
])('with %j, an approval of the text alone is followed by %i new questions', async (settings, questions) => {
  const place = workplace();
  const a = { url: 'http://127.0.0.1:9/mcp', ...settings };
  const folders = [
    { file: join(place.cwd, '.mcp.json'), fingerprint: fingerprint([[[['mcpServers', 'a'], a]], null]) },
  ];
  place.write('.mcp.json', { mcpServers: { a } });
  place.write('.config/ringi/permissions.json', { format: 1, tools: [], flows: [], folders });
  enter(place);
  vi.stubEnv('PRIVATE', 'private');
  const user = { approveFolder: vi.fn(async () => true) };
  await loadServers({ user });
  expect(await loadServers({ user })).toMatchObject([{ config: { name: 'a' } }]);
  expect(user.approveFolder).toHaveBeenCalledTimes(questions);
});

test("a server that is refused for a restriction leaves the folder's approval to the others", async () => {
  const place = workplace();
  const mcpServers = { a: { command: 'a' }, boxed: { command: 'b', sandboxEnabled: true } };
  const approved = Object.entries(mcpServers).map(([name, entry]) => [['mcpServers', name], entry]);
  const folders = [{ file: join(place.cwd, '.mcp.json'), fingerprint: fingerprint([approved, null]) }];
  place.write('.mcp.json', { mcpServers });
  place.write('.config/ringi/permissions.json', { format: 1, tools: [], flows: [], folders });
  enter(place);
  expect(await loadServers({})).toEqual([
    { name: 'a', config: expect.anything(), findings: [] },
    { name: 'boxed', findings: [expect.objectContaining({ message: expect.stringContaining('asks for a sandbox') })] },
  ]);
});
