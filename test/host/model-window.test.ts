import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkModel } from '../../src/host/doctor/model-check.ts';
import { ContextOverflow } from '../../src/host/models/provider-failure.ts';
import { serveOnLoopback } from '../support/http.ts';
import { scratchFolder } from '../support/needs.ts';
import { anthropicModel } from '../support/providers/anthropic.ts';
import { signal, talkTo } from '../support/providers/conversation.ts';
import { geminiModel } from '../support/providers/gemini.ts';
import { ollamaModel } from '../support/providers/ollama.ts';
import { openaiModel } from '../support/providers/openai.ts';
import { countTokens } from '../support/providers/scripted.ts';

const english = (tokens) => 'The quick brown fox jumps over a dog. '.repeat(tokens / 10);
const japanese = (characters) => '今日は障害の記録を読んで、原因を調べる。'.repeat(characters / 20);
const error = (message, more = {}) => ({ error: { message, ...more } });
const stream = (response, ...chunks) =>
  response
    .writeHead(200, { 'content-type': 'text/event-stream' })
    .end(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''));

async function talkToServer(handler, choice = {}) {
  const { origin } = await serveOnLoopback(handler);
  return talkTo({
    choice: { provider: 'openai-compatible', id: 'm', baseUrl: `${origin}/v1`, apiKey: 'dummy', ...choice },
  });
}

async function failureFor(status, body, provider = 'openai-compatible') {
  const chat = await talkToServer(
    (_, response) => {
      if (status === 200) return stream(response, body);
      response.writeHead(status, { 'retry-after-ms': '1' }).end(typeof body === 'string' ? body : JSON.stringify(body));
    },
    { provider },
  );
  const failure = await chat.say('Go.').catch((thrown) => thrown);
  return {
    isOverflow: failure instanceof ContextOverflow,
    window: await chat.contextWindow(),
    message: failure.message,
  };
}

describe('a request that is too long', () => {
  test.each([
    ['Anthropic', anthropicModel, 3000],
    ['Gemini', geminiModel, 3000],
    ['OpenAI', openaiModel, 272_000],
  ])('is recognised from %s', async (_, start, window) => {
    const chat = await talkTo(await start({ contextWindow: 3000 }));
    await expect(chat.say(english(4000))).rejects.toBeInstanceOf(ContextOverflow);
    expect(await chat.contextWindow()).toBe(window);
  });

  // biome-ignore format: one case to a line
  test.each([
    ['an older Claude', 400, error('input length and `max_tokens` exceed context limit: 90000 + 32000 > 100000'), 68_000],
    ['Chat Completions', 400, error("This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens."), 8192],
    ['GPT-5', 400, error('Input tokens exceed the configured limit of 72000 tokens.'), 72_000],
    ['Gemini, by size', 400, error('Request payload size exceeds the limit: 20971520 bytes.')],
    ['vLLM', 400, { object: 'error', message: 'The decoder prompt (length 8825) is longer than the maximum model length of 8192.' }, 8192],
    ['llama.cpp', 400, error('the request exceeds the available context size, try increasing it', { code: 400, n_ctx: 4096 }), 4096],
    ['llama.cpp, in the stream', 200, error('request (9000 tokens) exceeds the available context size (8192 tokens)', { code: 400 }), 8192],
    ['llama.cpp, as 500', 500, error('Context size has been exceeded.')],
    ['LM Studio', 400, { error: 'Trying to keep the first 9000 tokens when context the overflows. However, the model is loaded with context length of only 7866 tokens' }, 7866],
    ['LM Studio 0.4', 400, { error: 'Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)' }, 7424],
    ['OpenRouter', 400, error("This endpoint's maximum context length is 65536 tokens. However, you requested about 70000 tokens"), 65_536],
    ["OpenRouter's provider", 400, error('Provider returned error', { metadata: { raw: '{"message":"prompt is too long: 99999 tokens > 90000 maximum"}' } }), 90_000],
    ['Ollama', 400, error('the prompt is longer than the context length currently available to the model')],
    ['Ollama with MLX', 400, error("input length (9000 tokens) exceeds the model's maximum context length (8192 tokens)"), 8192],
    ['a proxy', 413, '<html><title>413 Request Entity Too Large</title></html>'],
  ])('is recognised from %s', async (_, status, body, window = 128_000) => {
    expect(await failureFor(status, body)).toMatchObject({ isOverflow: true, window });
  });

  test("is recognised within OpenAI's stream", async () => {
    const said = {
      type: 'invalid_request_error',
      code: 'context_length_exceeded',
      message: 'Your input exceeds the context window of this model.',
    };
    expect(await failureFor(200, { type: 'error', sequence_number: 2, error: said }, 'openai')).toMatchObject({
      isOverflow: true,
    });
  });

  // biome-ignore format: one case to a line
  test.each([
    ["OpenAI's rate limit", 429, error('Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 40000.'), 'quota'],
    ["Groq's rate limit", 413, error('Request too large for model on tokens per minute (TPM): Limit 6000, Requested 9000'), 'quota'],
    ['a rate limit that speaks of length', 429, error('Slow down: the prompt is too long for your tier.'), 'quota'],
    ['a long name', 400, error("Invalid 'tools[0].name': string too long."), 'string too long'],
    ['an error in an unusual shape', 400, { error: 'No models loaded.' }, 'No models loaded.'],
  ])('is not %s', async (_, status, body, words) => {
    expect(await failureFor(status, body)).toEqual({ isOverflow: false, window: 128_000, message: expect.stringContaining(words) });
  });
});

describe('the context window', () => {
  test.each([
    ['Anthropic', anthropicModel, 200_000, '/v1/models/claude-sonnet-5-5'],
    ['Gemini', geminiModel, 1_048_576, '/v1beta/models/gemini-3-pro'],
  ])('is asked of %s once, when a request is no longer small', async (_, start, usual, path) => {
    const standIn = await start({ contextWindow: 500_000 });
    const chat = await talkTo(standIn);
    const windows = [await chat.contextWindow(100), await chat.contextWindow(5000), await chat.contextWindow(9000)];
    expect([windows, standIn.lookups]).toEqual([[usual, 500_000, 500_000], [path]]);
  });

  test("is the user's, unasked, until an error names less", async () => {
    const claude = await anthropicModel({ contextWindow: 3000 });
    const chat = await talkTo({ choice: { ...claude.choice, contextWindow: 50_000 } });
    expect(await chat.contextWindow(5000)).toBe(50_000);
    await expect(chat.say(english(4000))).rejects.toThrow('too long');
    expect([await chat.contextWindow(5000), claude.lookups]).toEqual([3000, []]);
  });

  test.each([
    [
      'vLLM',
      {
        data: [
          { id: 'other', max_model_len: 9000 },
          { id: 'm', max_model_len: 32_768 },
        ],
      },
      32_768,
    ],
    ['OpenRouter', { data: [{ id: 'm', context_length: 400_000 }] }, 400_000],
    ['llama.cpp', { data: [{ id: 'm', meta: { n_ctx_train: 262_144, n_ctx: 8192 } }] }, 8192],
    ['a server that says nonsense', { data: [null, { id: 'm', context_length: 0, max_model_len: '9' }] }, 128_000],
    ['a server that hangs up', undefined, 128_000],
  ])('is read from the list of %s', async (_, list, window) => {
    const chat = await talkToServer((_request, response) =>
      list ? response.end(JSON.stringify(list)) : response.destroy(),
    );
    expect(await chat.contextWindow(5000)).toBe(window);
  });

  test('is not asked for at the address of a redirect, where the key would go', async () => {
    const elsewhere = await anthropicModel();
    const redirect = (request, response) => response.writeHead(307, { location: elsewhere.origin + request.url }).end();
    const chat = await talkToServer(redirect, { provider: 'anthropic' });
    expect([await chat.contextWindow(5000), elsewhere.lookups]).toEqual([200_000, []]);
  });
});

describe('a server that drops messages silently', () => {
  const isDropped = ({ warning }) => Boolean(warning?.message.includes('missed part'));

  test.each([
    ['English', english(400), 0.7],
    ['Japanese', japanese(600), 0.7],
    ['Japanese, with a tokenizer made for it', japanese(800), 0.5],
  ])('Ollama is noticed at the first request that it shortens, in %s', async (_, text, perJapaneseCharacter) => {
    const ollama = await ollamaModel({ perJapaneseCharacter });
    const chat = await talkTo(ollama);
    const replies = [];
    for (let turn = 0; turn < 11; turn++) replies.push(...(await chat.say(text)));
    const shortened = ollama.kept.map((kept, turn) => kept.length < ollama.requests[turn].messages.length);
    expect(shortened).toContain(true);
    expect(replies.map(isDropped)).toEqual(shortened);
    expect(replies.find(isDropped).warning).toMatchObject({
      message: expect.stringContaining('Its context is 4,096 tokens'),
      fix: expect.stringContaining('OLLAMA_CONTEXT_LENGTH=64000'),
    });
  });

  test("Ollama's window is known after its first reply, and a small one is mentioned once", async () => {
    const ollama = await ollamaModel();
    const chat = await talkTo(ollama);
    const replies = await chat.say('Hello.');
    expect(await chat.contextWindow()).toBe(4096);
    replies.push(...(await chat.say(english(2500))), ...(await chat.say('More.')));
    expect(replies.map(({ warning }) => warning?.message)).toEqual([
      undefined,
      expect.stringContaining('only 4,096'),
      undefined,
    ]);
    expect(ollama.lookups).toEqual(['/api/ps']);
  });

  /** A server that does not say what it is. `count` gives its usage from the tokens of each message. */
  async function warningsFrom(count, texts, system = 'Be brief.') {
    const chat = await talkToServer(async (request, response) => {
      if (request.method === 'GET') return response.writeHead(404).end();
      const sizes = (await json(request)).messages.map(({ content }) =>
        countTokens(content.replace(/[ -]{4,}/g, ' '), 0.45),
      );
      const choices = [{ delta: { content: 'Yes.' }, finish_reason: 'stop' }];
      stream(response, { choices, usage: { prompt_tokens: count(sizes), completion_tokens: 1 } });
    });
    chat.system = system;
    const replies = [];
    for (const text of texts) replies.push(...(await chat.say(text)));
    return { dropped: replies.map(isDropped), window: await chat.contextWindow() };
  }
  const all = (sizes) => sizes.reduce((sum, size) => sum + size, 30);

  test.each([
    ['cuts the first request', (sizes) => Math.min(4096, all(sizes)), [english(5000)], [true]],
    ['cuts a prompt to half its context', () => 2051, [english(5000)], [true]],
    ['cuts Japanese', (sizes) => Math.min(4096, all(sizes)), ['Hi.', japanese(9500)], [false, true]],
    [
      'drops a large message',
      (sizes) => (all(sizes) > 4096 ? 40 + sizes.at(-1) : all(sizes)),
      [english(1500), english(1500), english(1500)],
      [false, false, true],
    ],
  ])('is noticed by its usage alone when it %s, and is believed the second time', async (_, count, texts, dropped) => {
    expect(await warningsFrom(count, texts)).toEqual({ dropped, window: 128_000 });
    expect(await warningsFrom(count, [...texts, texts.at(-1) + english(300), texts.at(-1)])).toMatchObject({
      window: expect.toSatisfy((size) => size > 2000 && size <= 4096),
    });
  });

  test.each([
    ['happens to count exactly 4,096', [3500, 4096, 4300, 8192, 8400], japanese(5000)],
    ['is a router whose backends count differently', [5000, 5100, 4900, 5300, 5150], english(2500)],
  ])('keeps its window if it %s', async (_, counts, first) => {
    const texts = [first, ...counts.slice(1).map(() => english(100))];
    const { dropped, window } = await warningsFrom(() => counts.shift(), texts);
    expect([dropped.includes(true), window]).toEqual([true, 128_000]);
  });

  test.each([
    ['always reports 100', () => 100, ['Hi.', english(9000), english(9000)]],
    ['always reports 100, from a large first request', () => 100, [english(9000), english(9000)]],
    ['reports nothing', () => undefined, ['Hi.', english(9000)]],
    [
      'leaves out what it had cached',
      (sizes) => sizes.at(-1),
      [english(500), english(600), english(3000), english(100)],
    ],
    [
      'leaves out a long system prompt that it had cached',
      (sizes) => (sizes.length > 2 ? sizes.at(-1) : all(sizes)),
      ['Hi.', english(400)],
      english(5000),
    ],
    ['reads Japanese in few tokens', all, [japanese(20_000), japanese(20_000)]],
    ['reads a padded table in few tokens', all, ['Hi.', `| a${' '.repeat(80)}|${'-'.repeat(80)}|\n`.repeat(300)]],
  ])('is not suspected of one that %s', async (_, count, texts, system = undefined) => {
    expect(await warningsFrom(count, texts, system)).toEqual({ dropped: texts.map(() => false), window: 128_000 });
  });

  test("the doctor gives a loaded model's window, and says what to set", async () => {
    vi.stubEnv('RINGI_HOME', scratchFolder());
    onTestFinished(() => vi.unstubAllEnvs());
    const ollama = await ollamaModel();
    const flags = { model: 'openai-compatible:qwen3', baseUrl: ollama.origin };
    const check = async () => (await checkModel(flags, signal)).findings;
    expect(await check()).toMatchObject([{ message: expect.stringMatching(/openai-compatible:qwen3\.$/) }]);
    await (await talkTo(ollama)).say('Hello.');
    expect(await check()).toMatchObject([
      { severity: 'info', message: expect.stringContaining('a context of 4,096 tokens') },
      { severity: 'warning', fix: expect.stringContaining('OLLAMA_CONTEXT_LENGTH') },
    ]);
  });
});
