import { describe, expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { RINGI } from '../support/command.ts';
import { GITHUB_TOKEN, REPOSITORY, startGitHub } from '../support/github.ts';
import { published, raw, sessionServer, textResult, workplace } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { answer, page, scriptedServer, scriptOf } from '../support/scripted-server.ts';

const ours = (...args) => ({ command: process.execPath, args: [RINGI, ...args] });
const answering =
  (status, body = '', headers = {}) =>
  async () => ({ url: (await sessionServer((_, response) => response.writeHead(status, headers).end(body))).url });
const onCall = (answer) => () => raw({ answers: { 'tools/call': answer } });
const failing = (text) => onCall({ result: { ...textResult(text), isError: true } });

async function closedPort() {
  const { origin, stop } = await serveOnLoopback();
  stop();
  return origin;
}

async function doctor(place, ...flags) {
  const { code, stdout, stderr } = await place.ringi(['doctor', '--json', ...flags]);
  expect(stderr).toBe('');
  return { code, ...JSON.parse(stdout) };
}

const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');

test.each([
  ['has no command', 'config', /config\.json:3: the entry has neither/, () => ({ args: [] })],
  ['uses a variable that is not set', 'config', /UNSET is not set/, () => ({ command: `\${UNSET}` })],
  ['has a URL without a scheme', 'config', /not an http/, () => ({ url: 'localhost:3000' })],
  ['is not on PATH', 'launch', /no-such-program was not found/, () => ({ command: 'no-such-program' })],
  ['has its arguments in its command', 'launch', /"args"/, () => ({ command: 'node server.js' })],
  ['is not executable', 'launch', /not executable/, () => ({ command: './.config/ringi/config.json' })],
  ['has a folder as its command', 'launch', /is a folder/, () => ({ command: './.config' })],
  ['has a folder that is gone', 'launch', /gone does not exist/, () => ({ ...raw(), cwd: 'gone' })],
  [
    'names a script that is gone',
    'launch',
    /Cannot find module.*gone\.js/,
    () => ({ command: process.execPath, args: ['gone.js'] }),
  ],
  ['crashes', 'launch', /code 2.*API_KEY is required/s, () => raw({ stderr: 'API_KEY is required\n', exits: 2 })],
  ['prints its usage and ends', 'launch', /code 0.*Usage: tool/s, () => raw({ stdout: 'Usage: tool\n', exits: 0 })],
  [
    'hangs',
    'connect',
    /within 10 s.*Listening on 8080/s,
    () => raw({ stderr: 'Listening on 8080', ignores: ['server/discover', 'initialize'] }),
  ],
  ['is not listening', 'connect', /ECONNREFUSED/, async () => ({ url: await closedPort() })],
  ['is not listening, over SSE', 'connect', /ECONNREFUSED/, async () => ({ type: 'sse', url: await closedPort() })],
  [
    'never answers over HTTP',
    'connect',
    /within 2 s/,
    async () => ({ url: (await sessionServer(() => true)).url, startupTimeout: 2000 }),
  ],
  ['speaks no TLS', 'connect', /TLS/, async () => ({ url: (await sessionServer()).url.replace('http', 'https') })],
  ['is at another path', 'connect', /HTTP 404.*Cannot POST/s, answering(404, 'Cannot POST /mcp')],
  ['is down behind its proxy', 'connect', /HTTP 502/, answering(502, 'Bad Gateway')],
  [
    'refuses its token',
    'auth',
    /token was refused \(HTTP 401\)/,
    async () => ({ ...(await answering(401)()), headers: { Authorization: 'Bearer old' } }),
  ],
  ['needs a sign-in', 'auth', /HTTP 401.*ringi login a/s, answering(401)],
  ['forbids the account', 'auth', /HTTP 403.*not a member/s, answering(403, 'not a member')],
  ['logs on stdout', 'protocol', /Server started.*stderr/s, () => raw({ stdout: 'Server started\n' })],
  [
    'speaks an unknown old revision',
    'protocol',
    /offers 1999-01-01; Ringi offers 2026-07-28/,
    () => raw({ revision: '1999-01-01' }),
  ],
  [
    'speaks only a future revision',
    'protocol',
    /offers 2099-01-01; Ringi offers/,
    () =>
      raw({
        answers: {
          'server/discover': {
            error: {
              code: -32022,
              message: 'Unsupported',
              data: { supported: ['2099-01-01'], requested: '2026-07-28' },
            },
          },
        },
      }),
  ],
  [
    'answers initialize with nonsense',
    'protocol',
    /breaks the protocol.*protocolVersion/,
    () => raw({ answers: { initialize: { result: { hello: 1 } } } }),
  ],
  ['is a web page', 'protocol', /not MCP.*text\/html/, answering(200, '<html>', { 'content-type': 'text/html' })],
  [
    'is another JSON API',
    'protocol',
    /breaks the protocol/,
    answering(200, '{"ok":true}', { 'content-type': 'application/json' }),
  ],
  [
    'fails to list its tools',
    'discovery',
    /-32603: no database/,
    () => raw({ answers: { 'tools/list': { error: { code: -32603, message: 'no database' } } } }),
  ],
  [
    'hangs on listing',
    'discovery',
    /within 4 s/,
    () => ({ ...raw({ ignores: ['tools/list'] }), startupTimeout: 4000 }),
  ],
  ['lists in a loop', 'discovery', /cursor "1" again/, () => raw({ tools: ['echo', 'b'], pageSize: 1, loops: true })],
  [
    'has a malformed tool',
    'discovery',
    /"bad".*left out/,
    () => raw({ tools: ['echo', { name: 'bad', inputSchema: 'none' }] }),
  ],
  ['lacks the tool', 'discovery', /no tool echo.*other/s, () => raw({ tools: ['other'] })],
  ['refuses the arguments', 'tool', /refused the call.*path/s, failing('Input validation error: path is required')],
  ['throws in the tool', 'tool', /-32603: oops/, onCall({ error: { code: -32603, message: 'oops' } })],
  ['hangs in the tool', 'tool', /within 1 s/, () => ({ ...raw({ ignores: ['tools/call'] }), timeout: 1000 })],
  ['returns a malformed result', 'protocol', /breaks the protocol/, onCall({ result: { content: 'text' } })],
  ['cannot reach its service', 'upstream', /behind the server.*503/s, failing('Jira answered 503')],
])('a server that %s is broken at the %s layer', async (_, layer, evidence, entry) => {
  const { code, servers } = await doctor(workplace({ a: await entry() }), '--call', 'a/echo');
  const errors = errorsOf(servers[0]);
  expect([code, servers[0].ok, errors.map((finding) => finding.layer)]).toEqual([1, false, [layer]]);
  expect(errors[0].fix).not.toBe('');
  expect(`${errors[0].message}\n${errors[0].fix}`).toMatch(evidence);
});

test('it finds nothing wrong with our three servers, no error in server-everything, and calls no tool', async () => {
  const [{ endpoint, token }, github] = [await startBlog(), await startGitHub()];
  const place = workplace({
    blog: { url: endpoint, headers: { Authorization: `Bearer ${token}` } },
    files: ours('files', '.'),
    issues: { ...ours('issues', REPOSITORY), env: { GITHUB_TOKEN, GITHUB_API_URL: github.origin } },
    everything: published('everything'),
    raw: raw({ record: 'log' }),
  });
  const { code, servers, model } = await doctor(place);
  expect([code, model.ok, servers.flatMap(errorsOf)]).toEqual([0, true, []]);
  expect(servers.slice(0, 3).flatMap(({ findings }) => findings.filter(({ severity }) => severity !== 'info'))).toEqual(
    [],
  );
  const aboutTheBlog = servers[0].findings.filter(({ message }) => !/^For \S+ models, Ringi adapts/.test(message));
  expect(aboutTheBlog.map(({ layer }) => layer)).toEqual(['connect', 'auth', 'protocol', 'discovery']);
  expect(servers[0].findings[3].message).toMatch(/^17 tools cost about [\d,]+ tokens/);
  expect([place.received('log', 'tools/call'), github.exchanges]).toEqual([[], []]);

  const byUrl = await doctor(workplace(), '-H', `Authorization: Bearer ${token}`, endpoint, '--call', 'list_topics');
  expect([byUrl.code, byUrl.servers[0].findings.at(-1).layer]).toEqual([0, 'tool']);
});

test.each([[[]], [['-H', 'Authorization: Bearer stale']]])(
  'for a URL with %j, the fix for a 401 needs no entry',
  async (flags) => {
    const { servers } = await doctor(workplace(), (await startBlog()).endpoint, ...flags);
    expect(errorsOf(servers[0])).toMatchObject([{ layer: 'auth', fix: expect.stringMatching(/-H .*ringi login URL/) }]);
  },
);

test("GitHub's refusal is upstream and a bad argument is not, in the same words from doctor, call and run", async () => {
  const { origin } = await startGitHub();
  const place = workplace({
    gh: { ...ours('issues', REPOSITORY), env: { GITHUB_TOKEN: 'expired-token', GITHUB_API_URL: origin } },
  });
  expect(errorsOf((await doctor(place, '--call', 'gh/get_issue')).servers[0])).toMatchObject([{ layer: 'tool' }]);
  const words = /\[upstream\] MCP works, .*\n +GitHub answered HTTP 401 \(Bad credentials\).*\n +Fix: /;
  const { stdout } = await place.ringi(['doctor', '--call', 'gh/get_issue', '--arguments', '{"number":1}']);
  expect(stdout).toMatch(/^gh: broken at the upstream layer\n/);
  expect(stdout).toMatch(words);
  expect((await place.ringi(['call', 'gh/search_issues'])).stderr).toMatch(words);
  expect((await place.run(['--allow', '*'], [['gh__search_issues']])).stderr).toMatch(words);
});

test('it warns of definitions that real clients drop or cut', async () => {
  const tool = (name, more) => ({ name, description: 'Does it.', inputSchema: { type: 'object' }, ...more });
  const tools = [
    tool('keys', { inputSchema: { type: 'object', properties: { 名前: {} } } }),
    tool('root', { inputSchema: { type: 'object', oneOf: [{}] } }),
    tool('typo', { inputSchema: { type: 'object', properties: { a: { type: 'int' } } } }),
    tool('a.b'),
    tool('n'.repeat(60)),
    tool('wordy', { description: 'あ'.repeat(2001) }),
    tool('mute', { description: '' }),
  ];
  const { code, servers } = await doctor(
    workplace({ a: { ...raw({ tools, pageSize: 5, instructions: 'x'.repeat(2001) }), tools: ['*', 'nope'] } }),
  );
  const messages = servers[0].findings.filter(({ severity }) => severity === 'warning').map(({ message }) => message);
  const expected = [
    /does not have: nope/,
    /Claude Code.*: "keys"\./,
    /root.*: "root"\./,
    /"typo" \(.*"int"/,
    /rename.*: "a\.b"\./,
    /63.*"n{60}"/,
    /: "wordy"\./,
    /: "mute"\./,
    /instructions/,
    /pages/,
  ];
  expect([code, messages]).toEqual([0, expected.map((pattern) => expect.stringMatching(pattern))]);
  expect(JSON.stringify(servers)).toMatch(/the largest is wordy, at 2,0\d\d/);
});

test('a file that does not parse is a finding too', async () => {
  const place = workplace();
  place.write('a.json', '{\n"mcpServers": {');
  const { code, servers } = await doctor(place, '--config', 'a.json');
  expect([code, servers[0].findings]).toMatchObject([
    1,
    [{ layer: 'config', message: expect.stringContaining('a.json:2') }],
  ]);
});

describe("the model's set-up", () => {
  const listing = (request, response) =>
    request.url === '/v1/models' &&
    [request.headers['x-api-key'], request.headers.authorization].some((key) => key?.endsWith('dummy'))
      ? response.end('{"data":[{"id":"qwen3:latest"}]}')
      : response.writeHead(401).end('{"error":{"message":"bad key"}}');

  test.each([
    ['anthropic:m', { ANTHROPIC_API_KEY: 'dummy' }, 'info', 'takes the key'],
    ['openai:m', { OPENAI_API_KEY: 'wrong-key' }, 'error', 'refused the key (HTTP 401): bad key'],
    ['google:m', {}, 'error', 'needs a key'],
    ['openai-compatible:qwen3', { OPENAI_COMPATIBLE_API_KEY: 'dummy' }, 'info', 'openai-compatible:qwen3'],
    ['openai-compatible:qwen', { OPENAI_COMPATIBLE_API_KEY: 'dummy' }, 'warning', 'It has: qwen3:latest'],
  ])('%s with %j gives an %s', async (name, env, severity, words) => {
    const { code, model } = await doctor(
      workplace({}, env),
      '--model',
      name,
      '--base-url',
      (await serveOnLoopback(listing)).origin,
    );
    expect([code, model.findings]).toMatchObject([
      severity === 'error' ? 1 : 0,
      [{ layer: 'model', severity, message: expect.stringContaining(words) }],
    ]);
  });

  test('a local server that is not running is an error', async () => {
    const { model } = await doctor(workplace({}), '--model', 'openai-compatible:m', '--base-url', await closedPort());
    expect(errorsOf(model)[0].message).toContain('ECONNREFUSED');
  });
});

test("a web page at the model's address does not pass for a provider", async () => {
  const { origin } = await serveOnLoopback((_, response) => response.end('<!doctype html>'));
  const flags = ['--model', 'openai-compatible:x', '--base-url', origin];
  const { model } = JSON.parse((await workplace({}).ringi(['doctor', '--json', ...flags])).stdout);
  expect(model.findings).toMatchObject([{ layer: 'model', severity: 'warning', fix: 'Check --base-url.' }]);
});

test("a crash's stderr shows no secret from the entry's flags or URLs", async () => {
  const args = ['--token', 'first-secret', '--api-key=second-secret', 'Authorization: Bearer third-secret', 'visible'];
  const url = 'postgres://me:postgres@db/x';
  const server = raw({ stderr: `${args.join(' ')} ${url}`, exits: 1 });
  const { servers } = await doctor(workplace({ a: { ...server, args: [...server.args, ...args], env: { DB: url } } }));
  expect(errorsOf(servers[0])[0].message).toContain(
    '--token *** --api-key=*** Authorization: Bearer *** visible postgres://***@db/x',
  );
});

test('a server that writes null and [] works, with a warning that names the fields', async () => {
  const script = scriptOf('legacy', { 'call echo': answer({ content: [] }), 'prompts/list': page('prompts', null) });
  const { code, servers } = await doctor(workplace({ a: await scriptedServer('json', script) }), '--call', 'a/echo');
  expect(code).toBe(0);
  expect(servers[0].findings).toContainEqual({
    layer: 'protocol',
    severity: 'warning',
    message: expect.stringMatching(
      /writes null for what is absent.*JSON-RPC: method is null.*tools\/list: \S+readOnlyHint is null/s,
    ),
    fix: expect.stringContaining('leave out null fields'),
  });
});
