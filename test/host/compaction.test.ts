import { describe, expect, test } from 'vitest';
import { smallPng } from '../support/blog.ts';
import { raw, textResult, workplace } from '../support/host.ts';
import { describeWith } from '../support/needs.ts';
import { anthropicModel } from '../support/providers/anthropic.ts';
import { geminiModel } from '../support/providers/gemini.ts';
import { ollamaModel } from '../support/providers/ollama.ts';
import { openaiModel } from '../support/providers/openai.ts';
import { countTokens, refuseIf } from '../support/providers/scripted.ts';
import { inTerminal } from '../support/terminal.ts';

const ALLOW = ['--allow', '*'];
const SUMMARY = '障害を調べています。';
const isSummaryRequest = (body) => JSON.stringify(body).includes('Summarize this conversation between');

/** Gives the replies in order, and a summary whenever one is asked for. */
function withSummaries(...replies) {
  const reply = (results, body) => {
    if (isSummaryRequest(body)) return SUMMARY;
    const next = replies.shift() ?? 'Done.';
    return typeof next === 'function' ? next(results, body) : next;
  };
  return Array(2 * replies.length + 50).fill(reply);
}

/** Does what the first note about `read_more` in the text says. */
function followNote(text) {
  const [, result, offset] = /read_more with result (\d+) and offset (\d+)/.exec(text);
  return [['read_more', { result: Number(result), offset: Number(offset) }]];
}

describeWith('tmux', 'after 300 turns with a small context', () => {
  test("the model was never refused, and the user is still asked before the first result's data leaves", async () => {
    const results = { secret: textResult(`password=swordfish ${'and so on '.repeat(50)}`) };
    const page = textResult('東京の天気は晴れ、大阪は雨。'.repeat(60));
    const servers = {
      logs: raw({ tools: ['secret'], results }),
      web: raw({ tools: ['page', 'post'], results: { page }, record: 'log' }),
    };
    const turns = Array.from({ length: 300 }, (_, turn) => [[[turn ? 'web__page' : 'logs__secret']], `答え ${turn}`]);
    const model = await anthropicModel({ contextWindow: 8000 }, ...withSummaries(...turns.flat()));
    const place = workplace(servers, model.env);
    const typed = turns.map((_, turn) => `質問 ${turn}\n`).join('');
    const { code, stdout, stderr } = await place.ringi(
      ['chat', ...model.flags, ...ALLOW, '--allow-flow', 'logs:web'],
      typed,
    );
    expect([code, model.refusals], stderr.slice(-2000)).toEqual([0, []]);
    expect(stdout).toBe(turns.map(([, answer]) => `${answer}\n`).join(''));
    expect(stderr).toMatch(/by taking out results.*by summarizing \d+ messages/s);
    expect(JSON.stringify(model.requests.at(-1))).not.toContain('swordfish');
    const fullness = [...stderr.matchAll(/context (\d+)% full/g)].map(([, percent]) => Number(percent));
    expect([fullness.length, Math.max(...fullness) <= 85, Math.max(...fullness) > 60]).toEqual([300, true, true]);
    const total = (key) => model.usages.reduce((sum, usage) => sum + usage[key], 0);
    expect(total('cached') / total('input')).toBeGreaterThan(0.7);

    const later = await anthropicModel({}, [['web__post', { body: 'password=swordfish' }]]);
    const { answer, sees } = inTerminal(place, ['chat', '--resume', ...later.flags, ...ALLOW]);
    await sees(/> 質問 299\n答え 299\n/);
    await answer('>', '投稿して');
    await sees(/body: «password=swordfish»\n! This conversation holds data from logs/);
    expect(place.received('log', 'tools/call').filter(({ params }) => params.name === 'post')).toEqual([]);
    expect(later.refusals).toEqual([]);
  });
});

test.each([
  ['Anthropic', anthropicModel],
  ['Gemini', geminiModel],
  ['OpenAI', openaiModel],
])('with %s, large results never end a conversation, and the first can be read again', async (_, standIn) => {
  const big = Array(8).fill([['a__big']]);
  const model = await standIn(
    { contextWindow: 100_000 },
    ...withSummaries(...big, (results) => followNote(JSON.stringify(results[0]))),
  );
  const place = workplace({ a: raw({ tools: ['big'] }) }, model.env);
  const { code, stdout, stderr } = await place.ringi(['run', 'Go.', ...model.flags, ...ALLOW]);
  expect([code, stdout], stderr).toEqual([0, 'Done.\n']);
  expect(JSON.stringify(model.results()[0])).toContain('Taken out to make room');
  expect(JSON.stringify(model.results().at(-1))).toMatch(/pages.*9.*あ{20000}/s);
  expect(model.requests.filter(isSummaryRequest)).toEqual([]);
});

test('a model that says only "too long", and never how long, is still answered', async () => {
  const check = (body) => refuseIf(countTokens(body) > 9000, 'Your input exceeds the context window of this model.');
  const model = await openaiModel({ check }, ...withSummaries(...Array(6).fill([['a__big']])));
  const place = workplace({ a: raw({ tools: ['big'] }) }, model.env);
  const { code, stdout, stderr } = await place.ringi(['run', 'Go.', ...model.flags, ...ALLOW]);
  expect([code, stdout], stderr).toEqual([0, 'Done.\n']);
  expect(JSON.stringify(model.results().at(-1))).toMatch(/あ{500}/);
  expect(model.refusals.length).toBeLessThanOrEqual(6);
  expect(stderr).toContain('so Ringi keeps within about');
});

test('a refusal that no smaller request cures is shown as it came, and the next message is tried', async () => {
  const check = (body) => refuseIf(!JSON.stringify(body).includes('Two.'), 'Context size has been exceeded.');
  const model = await ollamaModel({ check, contextWindow: 50_000 }, 'Answered.');
  const { stdout, stderr } = await workplace({}).ringi(['chat', ...model.flags], 'One.\nTwo.\n');
  expect([stdout, stderr]).toEqual(['Answered.\n', expect.stringContaining('Context size has been exceeded.')]);
});

test('a summary in the middle of a request keeps the request, and what it replaced can be read', async () => {
  const writes = Array.from({ length: 12 }, (_, index) => [['a__echo', { index, body: '本文'.repeat(400) }]]);
  const reread = (_results, body) => followNote(body.messages[0].content[0].text);
  const model = await anthropicModel({ contextWindow: 6000 }, ...withSummaries(...writes, reread));
  const place = workplace({ a: raw({ results: { echo: textResult('Saved.') } }) }, model.env);
  const { code, stderr } = await place.ringi(['run', '十二本書いて', ...model.flags, ...ALLOW]);
  expect([code, model.refusals], stderr).toEqual([0, []]);
  const start = model.requests.at(-1).messages.slice(0, 3);
  expect(start.map(({ role, content }) => [role, content[0].text])).toEqual([
    ['user', expect.stringContaining('taken out to make room')],
    ['assistant', SUMMARY],
    ['user', expect.stringMatching(/^\[This was my last message.*\]\n十二本書いて$/)],
  ]);
  expect(model.results().at(-1)).toMatch(/十二本書いて.*call of a__echo: \{"index":\d+/s);
});

test('piped input that is larger than the context is given in parts, with a warning', async () => {
  const readOn = (_results, body) => followNote(body.messages[0].content[0].text);
  const model = await anthropicModel({ contextWindow: 40_000 }, readOn);
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index}`).join('\n');
  const { code, stderr } = await workplace({}, model.env).ringi(['run', 'Explain', ...model.flags], lines);
  expect([code, model.refusals, stderr]).toEqual([0, [], expect.stringContaining('Your message is too long')]);
  const [first] = model.requests[0].messages[0].content[0].text.split('\n[Characters');
  const [second] = model.results()[0].split('\n[Characters');
  expect(first + second).toBe(`Explain\n\n${lines}`.slice(0, first.length + second.length));
  expect([first.length > 50_000, second.length]).toEqual([true, 30_000]);
});

describe('/compact', () => {
  test('passes on what to keep, lasts through --resume, and is in the trace', async () => {
    const model = await anthropicModel({}, ...withSummaries([['a__echo', { text: 'とても長い話' }]], 'First.'));
    const place = workplace({ a: raw({ results: { echo: textResult(`${'x'.repeat(5000)} order 4711`) } }) }, model.env);
    const typed = '/compact\nOne.\n/compact 障害の番号\n';
    const { code, stderr } = await place.ringi(['chat', ...model.flags, ...ALLOW], typed);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/nothing to compact yet.*· Compacted/s)]);
    expect(model.requests.at(-1).system[0].text).toContain('障害の番号');
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain('order 4711');
    await place.ringi(['run', 'Two.', '--resume', ...model.flags]);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain(SUMMARY);
    expect(JSON.stringify(model.requests.at(-1).messages)).not.toContain('とても長い話');
    expect((await place.ringi(['trace'])).stdout).toMatch(/compact +from about 1,\d+ to \d+ tokens, by summarizing/);
    expect(model.refusals).toEqual([]);
  });

  test('works with a smaller model than the conversation was held with', async () => {
    const check = (body) => refuseIf(countTokens(body) > 6000, 'Your input exceeds the context window of this model.');
    const [large, small] = [await openaiModel({}), await openaiModel({ check }, ...withSummaries())];
    const place = workplace({}, large.env);
    await place.ringi(['chat', ...large.flags], `${'話'.repeat(3000)}\n`.repeat(4));
    const { code, stderr } = await place.ringi(['chat', '--resume', ...small.flags], '/compact\n');
    expect([code, stderr]).toEqual([0, expect.stringContaining('· Compacted')]);
    expect(JSON.stringify(small.requests.at(-1))).toContain(`The summary so far:\\n${SUMMARY}`);
  });

  test('that fails leaves the conversation as it was', async () => {
    const model = await anthropicModel({}, 'First.', 401);
    await workplace({}, model.env).ringi(['chat', ...model.flags], 'One.\n/compact\nTwo.\n');
    const texts = model.requests.at(-1).messages.map(({ content }) => content.at(-1).text);
    expect(texts).toEqual(['One.', 'First.', 'Two.']);
  });
});

test('Ollama is caught dropping messages, and is then sent no more than it keeps', async () => {
  const model = await ollamaModel({}, ...withSummaries('First.', ...Array(4).fill([['a__big']])));
  const typed = `${'長い質問です。'.repeat(1500)}\nTwo.\n`;
  const { code, stderr } = await workplace({ a: raw({ tools: ['big'] }) }).ringi(
    ['chat', ...model.flags, ...ALLOW],
    typed,
  );
  expect([code, stderr]).toEqual([0, expect.stringMatching(/read only 4,096 of about.*OLLAMA_CONTEXT_LENGTH/s)]);
  const dropped = model.requests.map(({ messages }, index) => messages.length - model.kept[index].length);
  expect(dropped.slice(1)).toEqual(dropped.slice(1).map(() => 0));
  expect(stderr.match(/✓ a\/big/g)).toHaveLength(4);
});

test('with long instructions, Ollama is still sent no more than it keeps', async () => {
  const model = await ollamaModel({}, ...withSummaries());
  const typed = `${'質問です。'.repeat(30)}\n`.repeat(15);
  const { code } = await workplace({}).ringi(['chat', '--system', '長'.repeat(3000), ...model.flags], typed);
  expect([code, model.kept]).toEqual([0, model.requests.map(({ messages }) => messages)]);
  expect(model.requests.some(isSummaryRequest)).toBe(true);
});

test("a proxy's limit on bytes costs the image, and not the context window", async () => {
  const check = (body) => refuseIf(JSON.stringify(body).includes('base64'), 'Request Entity Too Large', 413);
  const model = await anthropicModel({ check }, [['a__echo']]);
  const image = { content: [{ type: 'image', mimeType: 'image/png', data: await smallPng() }] };
  const place = workplace({ a: raw({ results: { echo: image } }) }, model.env);
  const { code, stdout } = await place.ringi([
    'run',
    'Go.',
    '--json',
    '--system',
    '長'.repeat(4000),
    ...model.flags,
    ...ALLOW,
  ]);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { answer: 'Done.', context: { window: 200_000 } }]);
  expect(model.results()[0]).toContain('Any images in it were left out');
});

test('a long request is stored once, however often it outlives a summary', async () => {
  const writes = Array(12).fill([['a__echo', { body: '本文'.repeat(400) }]]);
  const model = await anthropicModel({ contextWindow: 6000 }, ...withSummaries(...writes));
  const place = workplace({ a: raw({ results: { echo: textResult('Saved.') } }) }, model.env);
  await place.ringi(['run', 'Go.', ...model.flags, ...ALLOW], 'x'.repeat(1e6));
  const repeats = model.requests.flatMap(
    ({ messages }) => /All of it is result \d+/.exec(JSON.stringify(messages)) ?? [],
  );
  expect([...new Set(repeats)]).toEqual(['All of it is result 1']);
  expect(model.requests.filter(isSummaryRequest).length).toBeGreaterThan(1);
});

test('instructions that fill the context alone are named as the cause', async () => {
  const model = await anthropicModel({ contextWindow: 3000 });
  const { code, stderr } = await workplace({}, model.env).ringi([
    'run',
    'Go.',
    '--system',
    '長'.repeat(5000),
    ...model.flags,
  ]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/instructions and tools take about 5,\d+ tokens.*3,000/)]);
});

test("Anthropic's cache and thinking last through a long result, a search, a resume and a new day", async () => {
  const tools = [...Array.from({ length: 70 }, (_, index) => `tool_${index}`), 'big'];
  const search = [['search_tools', { query: 'big' }]];
  const model = await anthropicModel(
    {},
    search,
    [['a__big']],
    (results) => followNote(results.at(-1)),
    search,
    'First.',
  );
  const clock = new URL('../support/fake-clock.mjs', import.meta.url);
  const place = workplace(
    { a: raw({ tools }) },
    { ...model.env, NODE_OPTIONS: `--import ${clock}`, FAKE_NOW: '2027-03-01T12:00Z' },
  );
  await place.ringi(['run', 'Go.', ...model.flags, ...ALLOW]);
  place.env.FAKE_NOW = '2027-03-02T12:00Z';
  const { code, stderr } = await place.ringi(
    [
      'chat',
      '--conversation',
      JSON.parse((await place.ringi(['conversations', '--json'])).stdout).conversations[0].id,
      ...model.flags,
    ],
    'Again.\nMore.\n',
  );
  expect([code, model.refusals], stderr).toEqual([0, []]);

  const prefixes = model.requests.slice(1).map(({ system, tools: sent }) => JSON.stringify([system, sent]));
  expect(new Set(prefixes).size).toBe(1);
  for (const [turn, { cached }] of model.usages.entries())
    if (turn > 2) expect(cached, `turn ${turn}`).toBeGreaterThanOrEqual(model.usages[turn - 1].input);
  const last = JSON.stringify(model.requests.at(-1));
  expect([last.match(/Mar 02 2027/g).length, last.match(/"type":"thinking"/g).length]).toEqual([1, 5]);
  expect(stderr).toMatch(/tokens in \([\d,]+ cached\)/);
});
