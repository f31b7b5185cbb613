import { json } from 'node:stream/consumers';
import { serveOnLoopback } from './http.ts';

/**
 * An OpenAI-compatible server that gives its replies in order. A reply is a text; a list of `[tool, input]` calls;
 * an HTTP status; `null`, to hang; or a function that picks one of those from the tool results so far.
 */
export async function scriptedModel(...replies) {
  const requests = [];
  const resultsIn = ({ messages }) => messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  const { origin } = await serveOnLoopback(async (request, response) => {
    if (request.method === 'GET') return response.end('{"data":[{"id":"scripted"}]}');
    const body = await json(request);
    requests.push({ ...body, headers: request.headers });
    const next = replies.length ? replies.shift() : 'Done.';
    const reply = typeof next === 'function' ? await next(resultsIn(body)) : next;
    if (reply === null) return;
    if (typeof reply === 'number') {
      const error = { message: `Scripted failure for ${request.headers.authorization}` };
      return response.writeHead(reply, { 'retry-after-ms': '1' }).end(JSON.stringify({ error }));
    }
    const toCall = ([name, input = {}], index) => ({
      tool_calls: [
        {
          index,
          id: `call_${requests.length}_${index}`,
          type: 'function',
          function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
        },
      ],
    });
    const isText = typeof reply === 'string';
    const deltas = isText
      ? (reply.match(/.{1,7}/gsu) ?? []).map((content) => ({ content }))
      : [{ content: 'On it.' }, ...reply.map(toCall)];
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ delta }] })),
      {
        choices: [{ delta: {}, finish_reason: isText ? 'stop' : 'tool_calls' }],
        usage: { prompt_tokens: 100, completion_tokens: 7 },
      },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`);
  });
  return {
    origin,
    requests,
    flags: ['--model', 'openai-compatible:scripted', '--base-url', origin],
    results: () => resultsIn(requests.at(-1)),
    toolNames: (turn) => requests.at(turn).tools?.map((tool) => tool.function.name) ?? [],
  };
}
