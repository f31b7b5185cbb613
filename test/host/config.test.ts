import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadServers } from '../../src/host/config/load.ts';
import { OWN_CONFIG, raw, workplace } from '../support/host.ts';

async function load(name, content, env = {}, others = {}) {
  const place = workplace();
  for (const [file, text] of Object.entries({ [name]: content, ...others })) place.write(file, text);
  for (const [variable, value] of Object.entries({ RINGI_HOME: place.cwd, ...env })) vi.stubEnv(variable, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const servers = await loadServers({ file: join(place.cwd, name) });
  return {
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

describe('an error names the file, the line and the cause', () => {
  const around = (entry) => `{ "mcpServers": {\n"ok": { "command": "x" },\n"a": {\n${entry}\n} } }`;

  test.each([
    ['a.json', around('"command": "x"\n"args": []'), 'a.json:5: comma expected'],
    ['a.json', around('"command": "C:\\Users\\me"'), 'a.json:4: invalid escape character'],
    ['a.json', around('“command”: "x"'), 'a.json:4: invalid symbol "“" (U+201C)'],
    ['a.json', around('　"command": "x"'), 'a.json:4: invalid symbol "　" (U+3000)'],
    ['a.json', around('"command": "x",\n"command": "y"'), 'a.json:5: "command" is given twice'],
    ['a.json', '{ "mcpservers": {} }', 'a.json:1: the file lists no servers'],
    ['a.json', Buffer.from('\uFEFF{}', 'utf16le'), 'a.json is not UTF-8'],
    ['a.toml', '[mcp_servers.a]\ncommand = npx', 'a.toml:2: invalid'],
  ])('for the whole of %s %#', async (name, text, message) => {
    await expect(load(name, text)).rejects.toThrow(message);
  });

  test.each([
    ['a.json', around('"command": "x",\n"args": "-y"'), 'a.json:5: args: expected array'],
    ['a.json', around('"args": []'), 'a.json:3: the entry has neither "command" nor "url"'],
    ['a.json', around(`"command": "x", "env": {\n"K": "\${UNSET}" }`), 'a.json:5: the variable UNSET is not set'],
    ['a.json', around('"url": "localhost:3000"'), 'a.json:4: the url is not an http'],
    ['a.json', around('"url": "http://a.example", "headers": { "A": "Bearer　x" }'), 'a.json:4: the header A holds'],
    ['a.json', around(`"command": "\${input:x}"`), 'a.json:3: the input "x" is not defined'],
    ['a.json', around('"command": "x",\n"arg": []'), 'a.json:5: "arg" is ignored'],
    ['a.toml', '[mcp_servers.ok]\ncommand = "x"\n[mcp_servers."a"]\ncommand = 1', 'a.toml:4: command: expected string'],
  ])('for one server of %s, and the other stays %#', async (name, text, message) => {
    const { configs, findings } = await load(name, text);
    expect(findings.map((finding) => finding.message)).toEqual([expect.stringContaining(message)]);
    expect(configs[0].name).toBe('ok');
  });
});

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
  expect([toolNames(0), place.received('log', 'tools/call')]).toEqual([['a__read_a'], []]);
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

test.each(['\n', '\r\n', '\r'])('an envFile may hold lines of spaces and indented comments (%j)', async (end) => {
  const place = workplace({ a: { ...raw({ record: 'log' }), envFile: '.env' } });
  place.write('.env', ['FIRST=one', '  ', 'NAME="日本語"', '  # OLD=1', 'LAST=two'].join(end));
  await place.toolNames();
  const { PATH, HOME, ...given } = place.received('log')[0].env;
  expect(given).toEqual({ FIRST: 'one', NAME: '日本語', LAST: 'two' });
});
