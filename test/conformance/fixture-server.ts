// The tools that the suite's scenarios call by name, on the SDK.
import { setTimeout } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler, fromJsonSchema, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { serveOnLoopback } from '../support/http.ts';

const text = (value) => ({ type: 'text', text: value });
const result = (...content) => ({ content });
const IMAGE = { type: 'image', mimeType: 'image/png', data: btoa('PNG') };
const AUDIO = { type: 'audio', mimeType: 'audio/wav', data: btoa('RIFF') };
const RESOURCE = { type: 'resource', resource: { uri: 'test://embedded', mimeType: 'text/plain', text: 'Embedded.' } };

const SCHEMA_2020_12 = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { city: { type: 'string' } } } },
  properties: {
    address: { $ref: '#/$defs/address' },
    contactMethod: { type: 'string', enum: ['phone', 'email'] },
    phone: { type: 'string' },
    email: { type: 'string' },
  },
  allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
  if: { properties: { contactMethod: { const: 'phone' } }, required: ['contactMethod'] },
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  then: { required: ['phone'] },
  else: { required: ['email'] },
  additionalProperties: false,
};

const ask = (request) => () => inputRequired({ inputRequests: { request } });
const elicit = ask(inputRequired.elicit({ message: 'Who?', requestedSchema: z.object({ name: z.string() }) }));
const sample = ask(inputRequired.createMessage({ messages: [{ role: 'user', content: text('Hi.') }], maxTokens: 9 }));
const fail = () => ({ ...result(text('It went wrong.')), isError: true });

async function log(_, { mcpReq }) {
  await mcpReq.notify({ method: 'notifications/message', params: { level: 'info', data: 'Working.' } });
  return result(text('Logged.'));
}

async function reportProgress(_, { mcpReq }) {
  const { progressToken } = mcpReq._meta;
  for (const progress of [0, 50, 100]) {
    await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } });
    await setTimeout(50);
  }
  return result(text('Done.'));
}

const TOOLS = {
  test_simple_text: () => result(text('Simple.')),
  test_image_content: () => result(IMAGE),
  test_audio_content: () => result(AUDIO),
  test_embedded_resource: () => result(RESOURCE),
  test_multiple_content_types: () => result(text('Mixed.'), IMAGE, RESOURCE),
  test_error_handling: fail,
  test_tool_with_progress: reportProgress,
  test_tool_with_logging: log,
  test_logging_tool: log,
  test_sampling: sample,
  test_missing_capability: sample,
  test_elicitation: elicit,
  test_elicitation_sep1034_defaults: elicit,
  test_elicitation_sep1330_enums: elicit,
  test_streaming_elicitation: elicit,
  greet: ({ name }) => result(text(`Hello, ${name}!`)),
  slow_compute: () => result(text('Computed.')),
  failing_job: fail,
  // The SDK turns a thrown error into a result, but refuses this with a JSON-RPC error.
  protocol_error_job: sample,
  confirm_delete: elicit,
};

/** Gives its URL, and the names of the tools that were called. */
export async function startFixtureServer() {
  const called = new Set();
  const tools = { ...TOOLS };
  // The gateway withholds a new tool until an owner has accepted it, so the change is that one goes away.
  const spares = ['spare_1', 'spare_2', 'spare_3'];
  for (const name of spares) tools[name] = fail;
  tools.test_trigger_tool_change = () => {
    delete tools[spares.pop()];
    handler.notify.toolsChanged();
    return result(text('Changed.'));
  };

  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'fixture', version: '1' }, { capabilities: { logging: {} } });
    for (const [name, run] of Object.entries(tools)) {
      server.registerTool(name, { description: name, inputSchema: z.looseObject({}) }, (input, context) => {
        called.add(name);
        return run(input, context);
      });
    }
    const inputSchema = fromJsonSchema(SCHEMA_2020_12);
    server.registerTool('json_schema_2020_12_tool', { description: 'Has a schema.', inputSchema }, fail);
    return server;
  });
  const listener = getRequestListener((request) => handler.fetch(request), { overrideGlobalObjects: false });
  return { url: `${(await serveOnLoopback(listener)).origin}/mcp`, called };
}
