import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readConfigFile } from '../../src/client/config/file.ts';
import { listServers, resolveServers } from '../../src/client/config/server-list.ts';
import { workplace } from '../support/host.ts';

async function load(name, content, env = {}, others = {}) {
  const place = workplace();
  for (const [file, text] of Object.entries({ [name]: content, ...others })) place.write(file, text);
  for (const [variable, value] of Object.entries(env)) vi.stubEnv(variable, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const servers = await resolveServers(listServers(readConfigFile(join(place.cwd, name)), { maySetTrust: true }));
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
  ])('%s fails one server, and the other stays', async (_, name, text, message) => {
    const { configs, findings } = await load(name, text);
    expect(findings.map((finding) => finding.message)).toEqual([expect.stringContaining(message)]);
    expect(configs[0].name).toBe('ok');
  });
});
