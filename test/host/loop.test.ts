import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { offeredName } from '../../src/client/tool-names.ts';
import { raw, sdk, textResult, workplace } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { scriptedModel } from '../support/model.ts';

const ALLOW = ['--allow', '*'];

test('run reads piped input, and writes only the answer to stdout, with nothing that a terminal obeys', async () => {
  const place = workplace({ a: raw({ results: { echo: textResult('\u001B]0;title\u0007') } }), n: sdk() });
  const model = await scriptedModel([['a__echo']], '**答え** \u001B[2J\u202E 👩‍💻');
  const { stdout, stderr, code } = await place.ringi(
    ['run', 'Explain', ...model.flags, ...ALLOW],
    '\uFEFFlog @n:notes://readme\n',
  );
  expect([code, stdout]).toEqual([0, '**答え** <U+001B>[2J<U+202E> 👩‍💻\n']);
  expect(stderr).toMatch(/^On it\.\n→ a\/echo.*\n✓ a\/echo.*\n200 tokens in, 14 out\n$/);
  expect(stderr).not.toContain('\u001B');
  expect(model.requests[0].messages[1].content).toBe('Explain\n\nlog @n:notes://readme');
});

test('each call reaches the tool that was meant, under a name that providers accept', async () => {
  const long = 'x'.repeat(99);
  const tools = ['same', 'a.b', 'a_b', `${long}1`, `${long}2`, '検索', 'b__c'];
  const place = workplace({
    one: raw({ tools }),
    2: raw({ results: { same: textResult('from two') }, tools: ['same'] }),
    one__b: raw({ tools: ['c'] }),
  });
  const names = (await place.run([])).toolNames(0).filter((name) => name !== 'read_more');
  expect(new Set(names).size).toBe(9);
  for (const name of names) expect(name).toMatch(/^[a-zA-Z][\w-]{0,62}$/);
  const { results } = await place.run(
    ALLOW,
    names.map((name) => [name]),
  );
  expect(results()).toEqual(['from two', ...[...tools, 'c'].map((name) => `${name} got {}`)]);

  const hashed = offeredName('s', 'a.b', new Set());
  expect(offeredName('s', hashed.slice(3), new Set([hashed]))).not.toBe(hashed);
});

test('an odd tool is adapted, or left out with the reason, and the rest work', async () => {
  const by = (key) => ({ properties: { [key]: { type: 'string' } }, required: [key] });
  const tools = [
    { name: 'either', inputSchema: { oneOf: [by('id'), { $ref: '#/$defs/url' }], $defs: { url: by('url') } } },
    { name: 'bare' },
    {
      name: 'old',
      inputSchema: { type: 'object', required: null, properties: { list: { type: 'array', required: true } } },
    },
    { name: 'scalar', inputSchema: { type: 'string' } },
    { name: 'remote', inputSchema: { type: 'object', properties: { a: { $ref: 'http://127.0.0.1:9/a.json' } } } },
    { name: 'typo', inputSchema: { type: 'object', properties: { a: { type: 'int' } } } },
    { description: 'No name.' },
  ];
  const { requests, stderr, results } = await workplace({ a: raw({ tools }) }).run(ALLOW, [['a__bare']]);
  const [, either, bare, old, ...rest] = requests[0].tools.map((tool) => tool.function);
  expect(either.parameters).toMatchObject({ type: 'object', properties: { id: {}, url: {} } });
  expect(either.parameters).not.toHaveProperty('oneOf');
  expect(either.description).toContain('(id) or (url)');
  expect(bare.parameters).toEqual({ type: 'object', properties: {} });
  expect(old.parameters.properties.list).toEqual({ type: 'array', items: {} });
  expect([rest, results()]).toEqual([[], ['bare got {}']]);
  for (const reason of [
    /"scalar".*not describe an object/,
    /"remote".*points outside/,
    /"typo".*unknown type "int"/,
    /no name.*left out/,
  ]) {
    expect(stderr).toMatch(reason);
  }
});

describe('a result', () => {
  test('of 700 KB comes in a bounded part, from which the model reads the next, also after --resume', async () => {
    const place = workplace({ a: raw({ tools: ['big'] }) });
    const first = await place.run(ALLOW, [['a__big']]);
    expect(first.results()[0].length).toBeLessThan(31_000);
    expect(first.results()[0]).toMatch(/^\{"pages":9\}\nあ.*read_more with result 1 and offset 30000/s);
    const second = await place.run(['--resume'], [['read_more', { result: 1, offset: 210_000 }]]);
    expect(readdirSync(join(place.cwd, '.config/ringi/locks')), "no conversation's lock is left").toHaveLength(1);
    expect(second.results()[1]).toMatch(/^あ{23012}THE END\n\[Characters 210000 to 233019 of 233,019\.\]$/);
  });

  test('keeps its text and its structured content, unless one repeats the other', async () => {
    const results = {
      inText: { ...textResult('The body.'), structuredContent: { id: 123456 } },
      inStructure: { ...textResult('Found 1.'), structuredContent: { body: 'The body.' } },
      twice: { ...textResult('{ "a": 1 }'), structuredContent: { a: 1 } },
      empty: { content: [] },
    };
    const names = Object.keys(results);
    const outcome = await workplace({ a: raw({ tools: names, results }) }).run(
      ALLOW,
      names.map((name) => [`a__${name}`]),
    );
    expect(outcome.results()).toEqual([
      'The body.\n{"id":123456}',
      'Found 1.\n{"body":"The body."}',
      '{ "a": 1 }',
      '(empty)',
    ]);
  });

  test('that is an error goes back to the model, as does a call that the model got wrong', async () => {
    const place = workplace({ a: raw({ results: { echo: { ...textResult('No such row.'), isError: true } } }) });
    const { results, code } = await place.run(ALLOW, [['a__echo'], ['a__nothing'], ['a__echo', '{"cut": "sho']]);
    expect(results()).toEqual([
      'Error: No such row.',
      'Error: There is no tool named a__nothing.',
      expect.stringContaining('not a JSON object'),
    ]);
    expect(code).toBe(0);
  });
});

test('the calls of one turn run in parallel', async () => {
  const { stderr } = await workplace({ a: raw({ tools: ['slow', 'echo'] }) }).run(ALLOW, [
    ['a__slow', { steps: 2 }],
    ['a__echo'],
  ]);
  expect(stderr.match(/^[→✓] \S+/gm)).toEqual(['→ a/slow', '→ a/echo', '✓ a/echo', '✓ a/slow']);
});

test('with too many tools to send, the model searches for them', async () => {
  const wanted = { name: 'zz', description: '請求書を発行します', inputSchema: { type: 'object' } };
  const place = workplace({
    a: raw({ tools: [...Array.from({ length: 300 }, (_, index) => `tool_${index}`), wanted] }),
  });
  const { toolNames, results } = await place.run(ALLOW, [['search_tools', { query: '請求書の発行' }]], [['a__zz']]);
  expect([toolNames(0), toolNames(1)]).toEqual([
    ['search_tools', 'read_more'],
    ['search_tools', 'read_more', 'a__zz'],
  ]);
  expect(results()).toEqual(['a__zz: 請求書を発行します', 'zz got {}']);
});

test('the turns are capped', async () => {
  const { code, stderr, requests } = await workplace({ a: raw() }).run(
    [...ALLOW, '--max-turns', '2'],
    ...Array(5).fill([['a__echo']]),
  );
  expect([code, requests.length, stderr]).toEqual([1, 2, expect.stringContaining('limit of 2 turns')]);
});

test("a provider's 429 and 5xx are retried, and a refused key is not", async () => {
  const place = workplace({}, { OPENAI_COMPATIBLE_API_KEY: 'dummy-key', OPENAI_API_KEY: 'not-for-this-server' });
  expect(await place.run([], 429, 503, 'At last.')).toMatchObject({ code: 0, stdout: 'At last.\n' });
  expect((await place.run([], 500, 500, 500, 500)).stderr).toMatch(/\[model\] .*HTTP 500.*also when retried/);
  const { code, stderr, requests } = await place.run([], 401);
  expect([code, requests.length, stderr]).toEqual([
    1,
    1,
    expect.stringMatching(/refused the key.*Bearer \*\*\*\nFix: Check OPENAI_COMPATIBLE_API_KEY/),
  ]);
});

test.each([
  ['no model set up', [], /No model is set up.*--model.*ANTHROPIC_API_KEY.*Ollama/s],
  ['a model without its provider', ['--model', 'gpt-5'], /PROVIDER:MODEL/],
  ['no key', ['--model', 'google:x', '--base-url', 'http://127.0.0.1:9'], /Set GEMINI_API_KEY/],
  ['no address for a local model', ['--model', 'openai-compatible:qwen3:8b'], /--base-url/],
  [
    'nothing to resume',
    ['--model', 'openai-compatible:x', '--base-url', 'http://127.0.0.1:9', '--resume'],
    /no conversation yet/,
  ],
  ['an --allow that names no tool', ['--allow', 'a'], /SERVER\/TOOL/],
])('with %s, run says what to do, and starts no server', async (_, flags, reason) => {
  const place = workplace({ a: raw({ record: 'log' }) });
  expect(await place.ringi(['run', 'Go.', ...flags])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(reason),
  });
  expect(place.read('log')).toBe('');
});

test('a conversation is private to its owner, and continues after a crash cut its last line', async () => {
  const place = workplace({});
  await place.run([], 'First.');
  const folder = join(place.cwd, '.config/ringi/conversations');
  const file = join(
    folder,
    readdirSync(folder, { recursive: true }).find((name) => name.endsWith('.jsonl')),
  );
  expect([statSync(folder).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
  appendFileSync(file, '\n{"messages":[{"role":"us');
  await place.run(['--resume'], 'Second.');
  const { requests } = await place.run(['--resume']);
  expect(requests[0].messages.slice(1).map(({ content }) => content)).toEqual([
    'Go.',
    'First.',
    'Go.',
    'Second.',
    'Go.',
  ]);
});

test.each(['これ@n:notes://readmeを要約して', '「@n:notes://note/7」を見て'])(
  'a mention needs no spaces in a Japanese sentence, and the server gets its URI alone: %s',
  async (prompt) => {
    const model = await scriptedModel();
    await workplace({ n: sdk() }).ringi(['run', prompt, ...model.flags]);
    expect(model.requests[0].messages.at(-1).content).toMatch(/\[resource notes:\/\/(readme|note\/7)\]/);
  },
);

test('after a hard kill, every call whose result the model never got has an unknown outcome', async () => {
  const place = workplace({ a: raw({ tools: ['earlier', 'echo', 'hang'], record: 'log' }) });
  const model = await scriptedModel([['a__earlier']], [['a__echo'], ['a__hang']]);
  const { child, finished } = place.start(['run', 'Go.', ...model.flags, ...ALLOW]);
  await expect.poll(() => place.received('log', 'tools/call')).toHaveLength(3);
  child.kill('SIGKILL');
  await finished;

  await place.run(['--resume']);
  const { results } = await place.run(['--resume', ...ALLOW], [['a__earlier'], ['a__echo'], ['a__hang']]);
  const denied = expect.stringContaining('denied');
  expect(results().slice(1)).toEqual(['earlier got {}', denied, denied]);
});

test('a long id from the model is refused and not rounded, and calls that share an id are told apart', async () => {
  const results = { fails: { ...textResult('No.'), isError: true } };
  const place = workplace({ a: raw({ tools: ['echo', 'fails'], results }) });
  const model = await scriptedModel([
    ['a__echo', '{"atoms": 6.02e23}'],
    ['a__fails'],
    ['a__echo', '{"where": {"id": 1234567890123456789}}'],
  ]);
  const withOneId = await serveOnLoopback(async (request, response) => {
    const answer = await fetch(model.origin, { method: request.method, body: (await text(request)) || undefined });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end((await answer.text()).replace(/call_\d+_\d+/g, 'call'));
  });
  const outcome = await place.ringi(['run', 'Go.', ...model.flags, '--base-url', withOneId.origin, ...ALLOW, '--json']);
  expect(model.results()).toEqual([
    'echo got {"atoms":6.02e+23}',
    'Error: No.',
    expect.stringContaining('The number at where.id is too long'),
  ]);
  expect(JSON.parse(outcome.stdout).calls).toMatchObject([
    { tool: 'echo', outcome: 'ok', result: 1 },
    { tool: 'fails', outcome: 'error', result: 2 },
  ]);
});
