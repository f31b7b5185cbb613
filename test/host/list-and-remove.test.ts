// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config files write their variables this way
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readEntry } from '../../src/client/config/entry.ts';
import { addEntry } from '../../src/host/config/add.ts';
import { addKey, removeKey } from '../../src/host/config/edit-json.ts';
import { loadServers } from '../../src/host/config/load.ts';
import { maskTarget } from '../../src/host/config/mask-target.ts';
import { removeEntry } from '../../src/host/config/remove.ts';
import { summarizeServers } from '../../src/host/config/summary.ts';
import { oauthFile, oauthStore } from '../../src/host/connections/oauth-store.ts';
import { identityOf } from '../../src/host/policy/identity.ts';
import { savedPermissions } from '../../src/host/policy/saved-permissions.ts';
import { OWN_CONFIG, raw, workplace } from '../support/host.ts';

const URL_A = 'http://127.0.0.1:9/a';
const CAT = { command: 'cat' };

/** A workplace that this process is in too. */
function enter(mcpServers) {
  const place = workplace(mcpServers);
  const before = process.cwd();
  process.chdir(place.cwd);
  vi.stubEnv('RINGI_HOME', join(place.cwd, '.config/ringi'));
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });
  return place;
}

const signIn = (url) => oauthStore.saveTokens(url, { issuer: 'http://127.0.0.1:9', tokens: { access_token: 'a1' } });
const signedIn = () => oauthFile.read().tokens.map(({ resource }) => resource);
const approveFolder = () => loadServers({ user: { approveFolder: async () => true } });
const states = async () =>
  (await summarizeServers()).servers.map(({ name, scope, state }) => `${name} ${scope} ${state}`);

async function allowEverything() {
  const servers = (await loadServers({})).flatMap(({ config }) => (config ? identityOf(config) : []));
  savedPermissions.update(({ tools, flows }) => {
    tools.push(...servers.map((server) => ({ server, source: server.source, definition: { name: 'echo' } })));
    flows.push(...servers.flatMap((from) => servers.filter((to) => to !== from).map((to) => ({ from, to }))));
  });
}

describe('list', () => {
  test('shows each server with its scope and state, and starts none', async () => {
    const place = enter();
    const started = raw({ record: 'log' });
    place.write(OWN_CONFIG, {
      projects: {
        [place.cwd]: { mcpServers: { 稟議: { ...CAT, trusted: true } } },
        '/other': { mcpServers: { far: CAT } },
      },
      mcpServers: {
        blog: { url: URL_A },
        off: { ...CAT, disabled: true },
        unset: { command: 'cat', args: ['${NOT_SET}'] },
        typo: { command: 'cat\u001B[2J', timeout: 'long' },
      },
    });
    place.write('.mcp.json', { mcpServers: { blog: CAT, theirs: { ...CAT, trusted: true } } });
    await signIn(URL_A);
    const { code, stdout, stderr } = await place.ringi(['list']);
    expect(stdout.split('\n')).toEqual([
      'NAME    SCOPE    TYPE   STATE       TARGET',
      '稟議    local    stdio  trusted     cat',
      `blog    user     http   signed in   ${URL_A}`,
      'off     user     stdio  disabled    cat',
      'unset   user     stdio  broken      cat ${NOT_SET}',
      'typo    user     stdio  broken      cat<U+001B>[2J',
      'blog    project  stdio  overridden  cat',
      'theirs  project  stdio  unapproved  cat',
      '',
    ]);
    expect([code, stderr]).toEqual([0, expect.stringContaining('the variable NOT_SET is not set')]);
    expect(stderr).toMatch(/off \[config\] .*config.json:\d+: "disabled" switches it off/);

    place.write('other.json', { mcpServers: { started } });
    expect(JSON.parse((await place.ringi(['list', '--json', '--config', 'other.json'])).stdout).servers).toMatchObject([
      { name: 'started', scope: null, file: join(place.cwd, 'other.json'), transport: 'stdio', state: 'enabled' },
    ]);
    expect(place.read('log')).toBe('');
  });

  test.each(['doctor', 'tools'])('%s names the setting when every server is off', async (command) => {
    const { stdout, stderr } = await workplace({ off: { ...CAT, disabled: true } }).ringi([command]);
    expect(stdout + stderr).toContain('"disabled" switches it off');
    expect(stdout + stderr).not.toContain('No servers');
  });

  test.each([
    [{ url: 'https://h.example/mcp?api_key=abc&team=blue' }, 'https://h.example/mcp?api_key=***&team=blue'],
    [{ url: 'https://h.example/s/Zm9vYmFyMTIzNDU2Nzg5/mcp' }, 'https://h.example/s/***/mcp'],
    [{ url: 'https://h.example/3f2b8c1e-5d4a-4b6f-9c7e-0a1b2c3d4e5f/sse' }, 'https://h.example/***/sse'],
    [{ url: 'https://keycloak:8443/mcp?token=${TOKEN}' }, 'https://keycloak:8443/mcp?token=${TOKEN}'],
    [{ args: ['--api-key', 'abc', '--token=def', '--port', '80'] }, 'x --api-key *** --token=*** --port 80'],
    [{ args: ['--token', '${TOKEN}', '${API_KEY:-abc}'] }, 'x --token ${TOKEN} ${API_KEY:-***}'],
    [{ args: ['-e', 'DB_PASSWORD=a b', '--env=TOKEN=abc'] }, 'x -e DB_PASSWORD=*** --env=TOKEN=***'],
    [
      { args: ['-c', "a --api-key abc --password 'd e' --no-auth --port 80"] },
      'x -c "a --api-key *** --password *** --no-auth --port 80"',
    ],
    [{ args: ['--header', 'Authorization: Basic abc'] }, 'x --header "Authorization: ***"'],
    [
      { args: ['postgres://me:p@ss@db/app', 'Server=db;Password=abc;'] },
      'x postgres://***@db/app Server=db;Password=***;',
    ],
    [{ args: ['{"apiKey":"abc"}'] }, 'x "{\\"apiKey\\":\\"***\\"}"'],
    [{ args: [`ghp_${'a'.repeat(36)}`, 'open-sesame'], env: { TOKEN: 'open-sesame' } }, 'x *** ***'],
    [
      { args: ['-y', '@modelcontextprotocol/server-memory@2026.8.31'] },
      'x -y @modelcontextprotocol/server-memory@2026.8.31',
    ],
  ])('shows %j as %s', (written, shown) => {
    const file = { path: '/mcp.json', text: '', data: {}, locate: () => '' };
    expect(maskTarget(readEntry(file, ['a'], written.url ? written : { command: 'x', ...written }, false))).toBe(shown);
  });
});

describe('remove', () => {
  test("takes the server's permissions and tokens along, and no other's", async () => {
    const place = enter({ 'my blog': { url: URL_A }, b: { url: `${URL_A}/b` }, c: CAT });
    await Promise.all([allowEverything(), signIn(URL_A), signIn(`${URL_A}/b`)]);
    expect(await place.ringi(['remove', 'my-blog'])).toEqual({
      code: 0,
      stdout: `Removed my-blog from ${join(place.cwd, OWN_CONFIG)}, with 5 permissions and its sign-in.\n`,
      stderr: '',
    });
    const { tools, flows } = savedPermissions.read();
    expect(tools.map(({ server }) => server.name)).toEqual(['b', 'c']);
    expect(flows.map(({ from, to }) => from.name + to.name)).toEqual(['bc', 'cb']);
    expect(signedIn()).toEqual([`${URL_A}/b`]);
    expect(await place.ringi(['remove', 'my-blog'])).toMatchObject({
      code: 1,
      stderr: 'ringi: No server is named my-blog. The servers are: b (user), c (user).\n',
    });
  });

  test("needs a scope for a name that is in two, and leaves the other's permissions", async () => {
    enter({ a: CAT });
    await allowEverything();
    addEntry('a', CAT, { scope: 'local' });
    await allowEverything();
    await expect(removeEntry('a', {})).rejects.toThrow('--scope local or --scope user');
    await expect(removeEntry('a', { scope: 'project' })).rejects.toThrow('No server is named a in the project scope');
    expect(await removeEntry('a', { scope: 'local' })).toMatchObject({ permissions: 1, successor: { scope: 'user' } });
    expect(await states()).toEqual(['a user enabled']);
    expect(savedPermissions.read().tools.map(({ server }) => server.folder)).toEqual([undefined]);
  });

  test('tells apart keys that get the same name', async () => {
    const place = enter({ 'a b': CAT, 'a/b': CAT });
    await expect(removeEntry('a-b', {})).rejects.toThrow('"a b" and "a/b"');
    expect(() => addEntry('a-b', CAT, { scope: 'user' })).toThrow('already a server named a-b');
    await removeEntry('a/b', {});
    expect(JSON.parse(place.read(OWN_CONFIG)).mcpServers).toEqual({ 'a b': CAT });
  });

  test.each([
    ['is broken', { url: URL_A, timeout: 'long' }],
    ['is disabled', { url: URL_A, disabled: true }],
    ['has an unset variable', { url: '${NOT_SET:-http://127.0.0.1:9}/a', headers: { 'X-Team': '${NOT_SET}' } }],
  ])('an entry that %s goes with its tokens', async (_, entry) => {
    enter({ a: entry });
    await signIn(URL_A);
    await removeEntry('a', {});
    expect([await states(), signedIn()]).toEqual([[], []]);
  });

  test('an entry goes even if it is no object, or its URL is unknown', async () => {
    enter({ a: null, b: { url: '${NOT_SET}' } });
    await signIn(URL_A);
    expect((await removeEntry('a', {})).signIn.state).toBe('none');
    expect((await removeEntry('b', {})).signIn.state).toBe('unknown URL');
    expect([await states(), signedIn()]).toEqual([[], [URL_A]]);
  });

  test.each([
    ['the same file', OWN_CONFIG, { mcpServers: { a: { url: URL_A }, b: { url: URL_A } } }, [URL_A]],
    ["the folder's file", '.mcp.json', { b: { url: URL_A } }, [URL_A]],
    [
      'another folder',
      OWN_CONFIG,
      { mcpServers: { a: { url: URL_A } }, projects: { '/other': { mcpServers: { b: { url: URL_A } } } } },
      [URL_A],
    ],
    ['a file that sends a token', '.mcp.json', { b: { url: URL_A, headers: { Authorization: 'Bearer t' } } }, []],
  ])('tokens stay only if an entry in %s signs in with them', async (_, path, content, left) => {
    enter({ a: { url: URL_A } }).write(path, content);
    await signIn(URL_A);
    await removeEntry('a', {});
    expect(signedIn()).toEqual(left);
  });

  test("a folder's approval passes to the servers that are left, and is never gained", async () => {
    const place = enter();
    const three = { mcpServers: { a: CAT, b: CAT, c: CAT } };
    place.write('.mcp.json', three);
    await removeEntry('a', {});
    expect(await states()).toEqual(['b project unapproved', 'c project unapproved']);
    place.write('.mcp.json', three);
    await approveFolder();
    await removeEntry('a', {});
    expect(await states()).toEqual(['b project enabled', 'c project enabled']);
    await removeEntry('b', {});
    await removeEntry('c', {});
    expect(savedPermissions.read().folders).toEqual([]);
    expect(readdirSync(place.cwd).sort()).toEqual(['.config', '.mcp.json']);
  });

  test('a file with no wrapper can be added to and emptied', async () => {
    const place = enter();
    place.write('.mcp.json', { a: CAT });
    addEntry('b', CAT, { scope: 'project' });
    expect(() => addEntry('servers', CAT, { scope: 'project' })).toThrow('Choose another name');
    await removeEntry('a', {});
    expect(JSON.parse(place.read('.mcp.json'))).toEqual({ b: CAT });
    await removeEntry('b', {});
    expect(await summarizeServers()).toEqual({ servers: [], unreadable: [] });
  });

  test("works on VS Code's file, and leaves a TOML file alone", async () => {
    const place = enter();
    place.write('mcp.json', { servers: { a: CAT }, inputs: [] });
    await removeEntry('a', { file: 'mcp.json' });
    expect(JSON.parse(place.read('mcp.json'))).toEqual({ servers: {}, inputs: [] });
    place.write('config.toml', '[mcp_servers.a]\ncommand = "cat"\n');
    await expect(removeEntry('a', { file: 'config.toml' })).rejects.toThrow('config.toml:1 by hand');
  });

  test.each([
    ['first', '{ // top\n\t"x": {\n\t\t"y": 1\n\t},\n\t// 次\n\t"b": 2\n}', '{ // top\n\t// 次\n\t"b": 2\n}'],
    ['middle', '{\n "a": 1, // a\n "x": 1,\n /* b */ "b": 2\n}', '{\n "a": 1, // a\n /* b */ "b": 2\n}'],
    ['last', '{\r\n "a": 1, // a, b\r\n "x": 1\r\n // end\r\n}', '{\r\n "a": 1 // a, b\r\n // end\r\n}'],
    ['only, with a trailing comma', '{\n "x": 1,\n}', '{\n}'],
    ['before a comment and its comma', '{"x": 1 /* , */, "b": 2}', '{/* , */ "b": 2}'],
    ['on one line', '{"a": 1, "x": 1, "b": 2}', '{"a": 1, "b": 2}'],
  ])('the rest of the text stays when the key is %s', (_, text, rest) => {
    expect(removeKey(text, ['x'])).toBe(rest);
  });
});

test.each([
  [
    'tabs, CRLF and a comment',
    '{\r\n\t"s": {\r\n\t\t"a": [1, 2] // about a\r\n\t}\r\n}',
    '{\r\n\t"s": {\r\n\t\t"a": [1, 2], // about a\r\n\t\t"x": {\r\n\t\t\t"y": "$&"\r\n\t\t}\r\n\t}\r\n}',
  ],
  ['a trailing comma', '{"a": 1,}', '{"a": 1,\n  "s": {\n    "x": {\n      "y": "$&"\n    }\n  }\n}'],
  ['only a comment', '// ours', '// ours\n{\n  "s": {\n    "x": {\n      "y": "$&"\n    }\n  }\n}\n'],
])('add leaves the text of a file with %s as it is', (_, text, added) => {
  expect(addKey(text, ['s', 'x'], { y: '$&' })).toBe(added);
});

test('add names the line of a parent that is no object', () => {
  enter().write(OWN_CONFIG, { projects: [] });
  expect(() => addEntry('a', CAT, { scope: 'local' })).toThrow('config.json:2: this is not an object.');
});
