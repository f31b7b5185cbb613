// aimock can't put a call into a namespace, which is how Codex offers MCP tools.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const isCreate = ({ name }) => name?.endsWith('create_article');

function anthropic({ tools = [], messages }, input) {
  const tool = !JSON.stringify(messages).includes('"tool_result"') && tools.find(isCreate);
  const [content_block, delta] = tool
    ? [
        { type: 'tool_use', id: 'toolu_1', name: tool.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'Done.' },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    { type: 'message_start', message: { id: tool ? 'msg_1' : 'msg_2', role: 'assistant', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function openai({ tools = [], input: items }, input) {
  const isAnswered = items.some(({ type }) => type === 'function_call_output');
  const namespace = !isAnswered && tools.find((group) => group.tools?.some(isCreate))?.name;
  const item = namespace
    ? { type: 'function_call', call_id: 'call_1', namespace, name: 'create_article', arguments: JSON.stringify(input) }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
  return [
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: 'resp_1' } },
  ];
}

function google({ tools = [], contents }, args) {
  const offered = tools.flatMap((group) => group.functionDeclarations ?? []);
  const tool = !JSON.stringify(contents).includes('"functionResponse"') && offered.find(isCreate);
  const part = tool ? { functionCall: { name: tool.name, args } } : { text: 'Done.' };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const DIALECTS = { '/v1/messages': anthropic, '/v1/responses': openai, ':streamGenerateContent': google };

/** Calls `create_article` with this input if the app offers it, and then says that it is done. */
export async function startModel(input) {
  const server = createServer(async (request, response) => {
    const dialect = Object.entries(DIALECTS).find(([end]) => request.url.split('?')[0].endsWith(end))?.[1];
    if (!dialect || request.method !== 'POST') return response.writeHead(404).end();
    const events = dialect(await json(request), input);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events)
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
