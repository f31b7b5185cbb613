// aimock can't put a call into a namespace, which is how Codex offers MCP tools.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const named =
  (tool) =>
  ({ name }) =>
    name?.endsWith(tool);

function anthropic({ tools = [], messages }, reply) {
  const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
  const { tool, input, text = 'Done.' } = reply(results.map(({ content }) => textOf(content)));
  const name = tool && tools.find(named(tool))?.name;
  const [content_block, delta] = name
    ? [
        { type: 'tool_use', id: `toolu_${results.length}`, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    { type: 'message_start', message: { id: `msg_${messages.length}`, role: 'assistant', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function openai({ tools = [], input: items }, reply) {
  const results = items.filter(({ type }) => type === 'function_call_output');
  const { tool, input, text = 'Done.' } = reply(results.map(({ output }) => textOf(output)));
  const namespace = tool && tools.find((group) => group.tools?.some(named(tool)))?.name;
  const item = namespace
    ? {
        type: 'function_call',
        call_id: `call_${results.length}`,
        namespace,
        name: tool,
        arguments: JSON.stringify(input),
      }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
  return [
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `resp_${items.length}` } },
  ];
}

function google({ tools = [], contents }, reply) {
  const results = contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse ?? []);
  const { tool, input, text = 'Done.' } = reply(results.map(({ response }) => textOf(response)));
  const name = tool && tools.flatMap((group) => group.functionDeclarations ?? []).find(named(tool))?.name;
  const part = name ? { functionCall: { name, args: input } } : { text };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const DIALECTS = { '/v1/messages': anthropic, '/v1/responses': openai, ':streamGenerateContent': google };

/**
 * `reply` is given the tools' results so far, as the app shows them, and the whole request as text. It gives
 * `{ text }`, or `{ tool, input }` for a call, which is made if the app offers that tool.
 */
export async function startModel(reply) {
  const server = createServer(async (request, response) => {
    const dialect = Object.entries(DIALECTS).find(([end]) => request.url.split('?')[0].endsWith(end))?.[1];
    if (!dialect || request.method !== 'POST') return response.writeHead(404).end();
    const body = await json(request);
    const events = dialect(body, (results) => reply(results, JSON.stringify(body)));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events)
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
