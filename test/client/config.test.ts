import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readEntry } from '../../src/client/config/entry.ts';
import { readConfigFile } from '../../src/client/config/file.ts';
import { resolveServer } from '../../src/client/config/server.ts';
import { listServers, resolveServers } from '../../src/client/config/server-list.ts';
import { referencesIn } from '../../src/client/config/variables.ts';
import { workplace } from '../support/host.ts';

async function load(name, content, env = {}, others = {}) {
  const place = workplace();
  for (const [file, text] of Object.entries({ [name]: content, ...others })) place.write(file, text);
  for (const [variable, value] of Object.entries(env)) vi.stubEnv(variable, value);
  vi.stubEnv('HOME', join(place.cwd, 'home'));
  onTestFinished(() => vi.unstubAllEnvs());
  const listed = listServers(readConfigFile(join(place.cwd, name)), { maySetTrust: true });
  const servers = await resolveServers(listed);
  return {
    entries: listed.map(({ entry }) => entry),
    cwd: place.cwd,
    configs: servers.map(({ config }) => config),
    findings: servers.flatMap(({ findings }) => findings),
  };
}

test('mcpServers JSON is read as people save it', async () => {
  const text = `\uFEFF{\r
    // comment\r
    "mcpServers": {\r
      "a": { "command": "npx", "args": ["-y", "\${PKG:-pkg}", 8080, "\${SET:-no}", "$HOME"], "env": { "DEBUG": true }, },\r
      /* off */ "b": { "command": "x", "disabled": true },\r
      "org/c": { "url": "https://example.com/sse", "tools": ["read_*"], "timeout": 5000 },\r
    },\r
  }`;
  const { configs, findings } = await load('mcp.json', text, { SET: '設定' });
  expect(findings).toEqual([]);
  expect(configs).toMatchObject([
    {
      name: 'a',
      transport: 'stdio',
      target: 'npx',
      args: ['-y', 'pkg', '8080', '設定', '$HOME'],
      env: { DEBUG: 'true' },
    },
    { name: 'org-c', transport: 'sse', tools: ['read_*'], timeoutMs: 5000 },
  ]);
});

test("VS Code's servers are read with their inputs, variables and envFile", async () => {
  const file = {
    inputs: [
      { type: 'promptString', id: 'api-key', password: true },
      { type: 'promptString', id: 'region', default: 'jp' },
    ],
    servers: {
      a: {
        type: 'stdio',
        command: 'node',
        args: [`\${workspaceFolder}\${/}s.js`],
        envFile: '.env',
        env: { B: `\${env:FROM}` },
      },
      b: { type: 'http', url: `https://\${input:region}.example.com/mcp`, headers: { 'X-Thing': `\${input:api-key}` } },
    },
  };
  const { configs, cwd } = await load(
    '.vscode/mcp.json',
    file,
    { FROM: 'env', RINGI_INPUT_API_KEY: 'typed-key' },
    { '.env': '\uFEFFA="file"\r\nB=file\r\n' },
  );
  expect(configs).toMatchObject([
    { args: [`${cwd}/s.js`], env: { A: 'file', B: 'env' } },
    { target: 'https://jp.example.com/mcp', headers: { 'X-Thing': 'typed-key' }, secrets: ['typed-key'] },
  ]);
});

test("Codex's TOML is read", async () => {
  const text = `\uFEFFmodel = "gpt-5"\r
[mcp_servers.a]\r
command = "npx" # comment\r
env_vars = ["PASSED", "UNSET"]\r
enabled_tools = ["x"]\r
startup_timeout_sec = 20\r
[mcp_servers.a.env]\r
K = "v"\r
[mcp_servers.b]\r
url = "https://example.com/mcp"\r
bearer_token_env_var = "PASSED"\r
env_http_headers = { X-A = "PASSED", X-B = "UNSET" }\r
[mcp_servers.c]\r
command = "x"\r
enabled = false\r
`;
  const { configs } = await load('config.toml', text, { PASSED: 'p' });
  expect(configs.map(({ env, headers, tools, startupTimeoutMs }) => [env, headers, tools, startupTimeoutMs])).toEqual([
    [{ PASSED: 'p', K: 'v' }, {}, ['x'], 20_000],
    [{}, { Authorization: 'Bearer p', 'X-A': 'p' }, undefined, 30_000],
  ]);
});

test("Codex's tool tables, env_vars objects and OAuth client are read", async () => {
  const text = `[mcp_servers.a]
command = "npx"
env_vars = ["ONE", { name = "TWO", source = "local" }]
supports_parallel_tool_calls = true
[mcp_servers.a.tools.search]
approval_mode = "approve"
output_token_limit = 3000
[mcp_servers.b]
url = "https://example.com/mcp"
scopes = ["read"]
oauth = { client_id = "id", callback_port = 8123 }
`;
  const { configs, findings } = await load('config.toml', text, { ONE: '1', TWO: '2' });
  expect(findings).toEqual([]);
  expect(configs).toMatchObject([
    { env: { ONE: '1', TWO: '2' }, tools: undefined, isTrusted: false },
    { oauth: { clientId: 'id', callbackPort: 8123, scopes: ['read'] } },
  ]);
});

test("VS Code's servers start in the workspace, and null takes a variable away", async () => {
  const servers = { a: { command: 'x', envFile: '.env', env: { A: null } }, b: { command: 'x', cwd: 'sub' } };
  const { configs, cwd } = await load('app/.vscode/mcp.json', { servers }, {}, { 'app/.env': 'A=1\nB=2' });
  expect(configs.map((config) => [config.cwd, config.env])).toEqual([
    [`${cwd}/app`, { B: '2' }],
    [`${cwd}/app/sub`, {}],
  ]);
});

describe('$NAME', () => {
  const env = { TOKEN: 'the-token', HOST: 'example.com' };
  const local = { command: 'sh', args: ['-c', 'run $HOST $UNSET $1'], env: { A: '$TOKEN', B: 'pa$sword' } };
  const remote = { httpUrl: 'https://$HOST/sse', headers: { Authorization: 'Bearer $TOKEN' } };

  test("is a variable in Gemini CLI's file", async () => {
    const mcpServers = { local, remote, unset: { command: 'x', env: { A: '$UNSET' } } };
    const { configs, findings } = await load('.gemini/settings.json', { mcpServers }, env);
    expect(configs).toMatchObject([
      { args: ['-c', 'run example.com $UNSET $1'], env: { A: 'the-token', B: 'pa$sword' }, secrets: ['the-token'] },
      { transport: 'http', target: 'https://example.com/sse', headers: { Authorization: 'Bearer the-token' } },
      undefined,
    ]);
    expect(findings).toMatchObject([{ message: expect.stringContaining('the variable UNSET is not set') }]);
  });

  test('is text in any other, but for an entry with httpUrl, whose variables are then shown', async () => {
    const { configs, entries } = await load('.mcp.json', { mcpServers: { local, remote } }, env);
    expect(configs).toMatchObject([{ args: local.args, env: local.env }, { target: 'https://example.com/sse' }]);
    expect(entries.map((entry) => referencesIn(entry).map(({ name }) => name))).toEqual([[], ['HOST', 'TOKEN']]);
  });
});

test('the variables of every spelling are among those that the question about a folder shows', async () => {
  const mcpServers = {
    a: { command: 'x', env_vars: [{ name: 'ONE' }] },
    b: { url: 'https://example.com', auth: { CLIENT_SECRET: `\${env:TWO}` }, scopes: [`\${THREE}`] },
    c: { url: 'https://example.com', oauth: { client_id: `\${FOUR}` } },
  };
  const { entries } = await load('.mcp.json', { mcpServers });
  expect(entries.flatMap(referencesIn).map(({ name }) => name)).toEqual(['ONE', 'TWO', 'THREE', 'FOUR']);
});

test('a .mcp.json may have no wrapper', async () => {
  const file = { $schema: 'x', tools: { command: 'x' }, 社内: { type: 'http', url: 'https://example.com/mcp' } };
  const { configs, findings } = await load('.mcp.json', file);
  expect([configs.map(({ name }) => name), findings]).toEqual([['tools', '社内'], []]);
});

test('with no wrapper, a key that is usually a note is a server only if it looks like one', async () => {
  const { configs, findings } = await load('.mcp.json', { _meta: { owner: '開発部' }, dev: { command: 'x' } });
  expect([configs.map(({ name }) => name), findings]).toEqual([['dev'], []]);
});

test('~ is the home folder at the start of a path on this computer', async () => {
  const mcpServers = {
    paths: { command: '~/bin/a', args: ['~', '-c', '~/書類', '~other', 'a/~/b'], cwd: '~/work', envFile: '~/.env' },
    script: { command: '/bin/sh', args: ['-lc', '~/bin/a'] },
    remote: { command: 'ssh', args: ['host', '~/bin/a'] },
  };
  const { configs, cwd } = await load('a.json', { mcpServers }, {}, { 'home/.env': 'A=1' });
  const home = `${cwd}/home`;
  expect(configs).toMatchObject([
    {
      target: `${home}/bin/a`,
      args: [home, '-c', `${home}/書類`, '~other', 'a/~/b'],
      cwd: `${home}/work`,
      env: { A: '1' },
    },
    { args: mcpServers.script.args },
    { args: mcpServers.remote.args },
  ]);
});

// Saved permissions hold these values, which an earlier release computed.
test.each([
  [
    '/p/.mcp.json',
    'mcpServers',
    { command: 'npx', args: ['-y', 'pkg', '~/docs', `\${REGION}`], env: { API_KEY: `\${REGION}` }, tools: ['read_*'] },
    '1ba614d489ddff0ae7c560ca2cf1bcd84ddf637217b8fe3008ec7f95bf60c1ae',
  ],
  [
    '/p/.mcp.json',
    'mcpServers',
    { url: 'https://example.com/mcp', oauth: { clientId: 'id', scopes: 'read' } },
    'bf41521ca38586703d0c4a4246c5296ef7769ede3ae2d7fad9846b8a565eb37c',
  ],
  [
    '/p/.vscode/mcp.json',
    'servers',
    { command: 'npx', args: ['pkg'] },
    '2b321dc333b62d66b0d0570b8e7d7173b21876742e006c269fea9c353eff725b',
  ],
  [
    '/p/.gemini/settings.json',
    'mcpServers',
    { command: 'sh', args: ['-c', 'exec $HOME/bin/server'], excludeTools: ['drop'] },
    'd90a0d7bde6391454a921603a89c5579d26fda650ba484f5324017f52ec402ff',
  ],
  [
    '/p/.codex/config.toml',
    'mcp_servers',
    { command: 'npx', cwd: '/srv', env_vars: ['REGION'], enabled_tools: ['a'] },
    '08ded124c538bae6ff9d9282c95931ccd71c30f8f949673a9474a4d54f7c5ce6',
  ],
])('an entry in %s, under %s, keeps its fingerprint: %j', async (path, section, written, fingerprint) => {
  vi.stubEnv('REGION', 'ap-northeast-1');
  vi.stubEnv('HOME', '/home/aoki');
  onTestFinished(() => vi.unstubAllEnvs());
  const file = { path, text: '', data: { [section]: { a: written } }, locate: () => path };
  expect((await resolveServer(readEntry(file, [section, 'a'], written, false), {})).fingerprint).toBe(fingerprint);
});

test('a $NAME that leads elsewhere changes the fingerprint', async () => {
  const written = { command: 'db', args: ['$DATABASE'] };
  const { entries, configs } = await load('.gemini/settings.json', { mcpServers: { written } }, { DATABASE: 'test' });
  vi.stubEnv('DATABASE', 'live');
  expect((await resolveServer(entries[0], {})).fingerprint).not.toBe(configs[0].fingerprint);
});

describe('an error names the file, the line and the cause', () => {
  const around = (entry) => `{ "mcpServers": {\n"ok": { "command": "x" },\n"a": {\n${entry}\n} } }`;

  test.each([
    ['a missing comma', 'a.json', around('"command": "x"\n"args": []'), 'a.json:5: comma expected'],
    ['a single backslash', 'a.json', around('"command": "C:\\Users\\me"'), 'a.json:4: invalid escape character'],
    ['curly quotes', 'a.json', around('“command”: "x"'), 'a.json:4: invalid symbol "“" (U+201C)'],
    ['a full-width space', 'a.json', around('　"command": "x"'), 'a.json:4: invalid symbol "　" (U+3000)'],
    ['a repeated key', 'a.json', around('"command": "x",\n"command": "y"'), 'a.json:5: "command" is given twice'],
    ['a misspelled section', 'a.json', '{ "mcpservers": {} }', 'a.json:1: the file lists no servers'],
    ['UTF-16', 'a.json', Buffer.from('\uFEFF{}', 'utf16le'), 'a.json is not UTF-8'],
    ['a string without quotes in TOML', 'a.toml', '[mcp_servers.a]\ncommand = npx', 'a.toml:2: invalid'],
  ])('%s fails the whole file', async (_, name, text, message) => {
    await expect(load(name, text)).rejects.toThrow(message);
  });

  test.each([
    ['args that is not an array', 'a.json', around('"command": "x",\n"args": "-y"'), 'a.json:5: args: expected array'],
    ['no command and no url', 'a.json', around('"args": []'), 'a.json:3: the entry has neither "command" nor "url"'],
    [
      'a variable that is not set',
      'a.json',
      around(`"command": "x", "env": {\n"K": "\${UNSET}" }`),
      'a.json:5: the variable UNSET is not set',
    ],
    ['a url without a scheme', 'a.json', around('"url": "localhost:3000"'), 'a.json:4: the url is not an http'],
    [
      'a full-width space in a header',
      'a.json',
      around('"url": "http://a.example", "headers": { "A": "Bearer　x" }'),
      'a.json:4: the header A holds',
    ],
    [
      'an input that is not defined',
      'a.json',
      around(`"command": "\${input:x}"`),
      'a.json:3: the input "x" is not defined',
    ],
    ['an unknown key', 'a.json', around('"command": "x",\n"arg": []'), 'a.json:5: "arg" is ignored'],
    [
      'a number as the command in TOML',
      'a.toml',
      '[mcp_servers.ok]\ncommand = "x"\n[mcp_servers."a"]\ncommand = 1',
      'a.toml:4: command: expected string',
    ],
    [
      "a mistake in one of Codex's tool tables",
      'a.toml',
      '[mcp_servers.ok]\ncommand = "x"\n[mcp_servers.a]\ncommand = "x"\n[mcp_servers.a.tools.b]\napproval_mode = "no"',
      'a.toml:6: tools.b.approval_mode: expected one of',
    ],
  ])('%s fails one server, and the other stays', async (_, name, text, message) => {
    const { configs, findings } = await load(name, text);
    expect(findings.map((finding) => finding.message)).toEqual([expect.stringContaining(message)]);
    expect(configs[0].name).toBe('ok');
  });
});
