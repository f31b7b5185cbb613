import { buffer } from 'node:stream/consumers';
import { LLMock } from '@copilotkit/aimock';
import { expect, onTestFinished, test } from 'vitest';
import { smallPng } from '../support/blog.ts';
import { raw, workplace } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';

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
