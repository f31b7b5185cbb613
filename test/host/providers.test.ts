import { buffer } from 'node:stream/consumers';
import { LLMock } from '@copilotkit/aimock';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sha256 } from '../../src/base/secrets.ts';
import { chooseModel, switchModel } from '../../src/host/models/choice.ts';
import { smallPng } from '../support/blog.ts';
import { OWN_CONFIG, raw, textResult, workplace } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { anthropicModel } from '../support/providers/anthropic.ts';
import { talkTo } from '../support/providers/conversation.ts';
import { behindProxy, startProxy } from '../support/proxy.ts';

const PNG = await smallPng();

/** An independent imitation of each provider's API, behind a relay that keeps the requests as they were sent. */
async function startProvider() {
  const mock = new LLMock({ port: 0, host: '127.0.0.1' });
  const toolCalls = [
    { name: 'a__shot', arguments: '{"of":"画面"}' },
    { name: 'a__fail', arguments: '{}' },
  ];
  mock.addFixture({
    match: { predicate: ({ messages }) => messages.some(({ role }) => role === 'tool') },
    response: { content: '緑の四角です。' },
  });
  mock.addFixture({ match: { userMessage: 'Style.' }, response: { toolCalls } });
  await mock.start();
  onTestFinished(() => mock.stop());

  const requests = [];
  const { origin } = await serveOnLoopback(async (request, response) => {
    const body = await buffer(request);
    requests.push({ path: request.url, headers: request.headers, body: `${body}` });
    const answer = await fetch(mock.url + request.url, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json' },
    });
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(await answer.text());
  });
  return { origin, requests };
}

test.each([
  [
    'anthropic',
    'ANTHROPIC_API_KEY',
    '/v1/messages',
    { 'x-api-key': 'dummy' },
    ['"input_schema"', '"is_error":true', `"media_type":"image/png","data":"${PNG}"`],
  ],
  [
    'openai',
    'OPENAI_API_KEY',
    '/v1/responses',
    { authorization: 'Bearer dummy' },
    ['"store":false', '"strict":false', `"input_image","image_url":"data:image/png;base64,${PNG}"`],
  ],
  [
    'google',
    'GEMINI_API_KEY',
    '/v1beta/models/m:streamGenerateContent?alt=sse',
    { 'x-goog-api-key': 'dummy' },
    ['"functionDeclarations"', `"inlineData":{"mimeType":"image/png","data":"${PNG}"`],
  ],
  [
    'openai-compatible',
    'OPENAI_COMPATIBLE_API_KEY',
    '/v1/chat/completions',
    { authorization: 'Bearer dummy' },
    ['"tool_call_id"', `"image_url":{"url":"data:image/png;base64,${PNG}"`],
  ],
])(
  '%s gets tools, results, errors and images in its own format',
  async (provider, variable, path, headers, fragments) => {
    const { origin, requests } = await startProvider();
    const results = {
      shot: { content: [{ type: 'image', mimeType: 'image/png', data: PNG }] },
      fail: { isError: true, content: [{ type: 'text', text: 'It broke.' }] },
    };
    const place = workplace({ a: raw({ tools: ['shot', 'fail'], results, record: 'log' }) }, { [variable]: 'dummy' });
    const { code, stdout, stderr } = await place.ringi([
      'run',
      'Style.',
      '--model',
      `${provider}:m`,
      '--base-url',
      origin,
      '--allow',
      '*',
    ]);
    expect([code, stdout], stderr).toEqual([0, '緑の四角です。\n']);
    expect(place.received('log', 'tools/call').map(({ params }) => params.arguments)).toEqual([{ of: '画面' }, {}]);
    expect(requests).toMatchObject([
      { path, headers },
      { path, headers },
    ]);
    for (const fragment of [...fragments, 'Error: It broke.']) expect(requests[1].body).toContain(fragment);
  },
);

function stubEnvironment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

test('Claude goes on after a search, a long result, a tall screenshot and --resume, and reads its cache', async () => {
  const page = await sharp({ create: { width: 200, height: 8600, channels: 3, background: 'white' } })
    .png()
    .toBuffer();
  const results = {
    long: textResult('A long line.\n'.repeat(4000)),
    shot: { content: [{ type: 'image', mimeType: 'image/png', data: page.toString('base64') }] },
  };
  const tools = ['long', 'shot', ...Array.from({ length: 70 }, (_, index) => `other${index}`)];
  const claude = await anthropicModel({}, [['search_tools', { query: 'long shot' }]], [['a__long']], [['a__shot']]);
  const place = workplace({ a: raw({ tools, results }) }, claude.env);
  for (const flags of [[], ['--resume']]) {
    const { code, stderr } = await place.ringi(['run', 'Go.', '--allow', '*', ...claude.flags, ...flags]);
    expect([code, claude.refusals], stderr).toEqual([0, []]);
  }
  expect(claude.results().at(-1)).toContain('A tall image follows');
  expect(claude.usages[3].cached).toBe(claude.usages[2].input);
});

test('a conversation that an earlier Ringi stored goes on with Claude, and sharp is not loaded for text', async () => {
  const claude = await anthropicModel({}, [['look']]);
  const earlier = await talkTo(claude);
  await earlier.say('Look.');
  const messages = earlier.messages.map(({ role, content }) => ({ role, content }));
  const NODE_OPTIONS = `--import ${new URL('../support/list-modules.mjs', import.meta.url)}`;
  const place = workplace({}, { ...claude.env, NODE_OPTIONS });
  const path = `.config/ringi/conversations/${sha256(place.cwd).slice(0, 16)}/saved.jsonl`;
  place.write(path, `{"format":1}\n${JSON.stringify({ messages })}`);
  const { code, stderr } = await place.ringi(['run', 'Go on.', '--resume', ...claude.flags]);
  expect([code, claude.refusals, claude.results()]).toEqual([0, [], ['Seen.']]);
  expect(stderr).toContain('loaded file:');
  expect(stderr).not.toContain('/sharp/');
});

test("requests go through the user's proxy, and a proxy that refuses is named", async () => {
  const [claude, proxy] = [await anthropicModel(), await startProxy({ login: 'me:secret' })];
  const baseUrl = behindProxy(claude.choice.baseUrl, 'model');
  const chat = await talkTo({ choice: { ...claude.choice, baseUrl } });
  stubEnvironment({ HTTP_PROXY: proxy.url });
  await chat.say('Hello.');
  await chat.contextWindow(5000);
  expect(proxy.requests).toEqual([`POST ${baseUrl}/messages`, `GET ${baseUrl}/models/claude-sonnet-5-5`]);
  stubEnvironment({ HTTP_PROXY: proxy.url.replace('secret', 'wrong') });
  await expect(chat.say('Again.')).rejects.toThrow(/407.*\nFix: .*HTTP_PROXY/);
});

test("a provider's redirect is not followed, so that its key goes nowhere else", async () => {
  const claude = await anthropicModel();
  const { origin } = await serveOnLoopback((_, response) =>
    response.writeHead(307, { location: `${claude.choice.baseUrl}/messages` }).end(),
  );
  const chat = await talkTo({ choice: { ...claude.choice, baseUrl: `${origin}/v1` } });
  await expect(chat.say('Hello.')).rejects.toThrow(/HTTP 307.*\nFix: Ringi follows no redirect/);
});

describe('choosing another model', () => {
  const [FLAG, FILE, VARIABLE] = [1, 2, 3].map((port) => `http://127.0.0.1:${port}/v1`);
  function setUp(own) {
    const place = workplace();
    place.write(OWN_CONFIG, own);
    stubEnvironment({
      XDG_CONFIG_HOME: `${place.cwd}/.config`,
      ANTHROPIC_API_KEY: 'dummy-anthropic',
      OPENAI_API_KEY: 'dummy-openai',
      OPENAI_BASE_URL: VARIABLE,
      GEMINI_API_KEY: 'dummy-google',
    });
  }

  test.each([
    ['openai-compatible:first', FLAG, undefined, 8000],
    ['openai-compatible:second', FLAG, undefined, undefined],
    ['openai:m', VARIABLE, 'dummy-openai', undefined],
    ['anthropic:own', FILE, 'dummy-anthropic', 50_000],
    ['anthropic:other', FILE, 'dummy-anthropic', undefined],
    ['google:m', 'https://generativelanguage.googleapis.com/v1beta', 'dummy-google', undefined],
  ])('%s gets only the address, key and window that were given for it', (name, baseUrl, apiKey, contextWindow) => {
    setUp({ model: 'anthropic:own', baseUrl: FILE, contextWindow: 50_000 });
    const first = chooseModel({ model: 'openai-compatible:first', baseUrl: FLAG, contextWindow: 8000 });
    expect(switchModel(first, name)).toMatchObject({ baseUrl, apiKey, contextWindow });
  });

  test('a "contextWindow" that is no number of tokens is refused', () => {
    setUp({ model: 'anthropic:own', contextWindow: '32k' });
    expect(() => chooseModel({})).toThrow('"contextWindow" in');
  });
});
