// A well-behaved stdio server on the SDK, in the era that its first argument names.
import { inputRequired, McpServer, ResourceTemplate } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const text = (value) => ({ content: [{ type: 'text', text: value }] });
const ASKS = {
  form: inputRequired.elicit({
    message: 'Where to?',
    requestedSchema: z.object({
      place: z.enum(['staging', 'production']),
      count: z.int().max(5),
      loud: z.boolean().default(false),
    }),
  }),
  visit: inputRequired.elicitUrl({ message: 'Pay here.', url: 'http://127.0.0.1:9/pay?order=1' }),
  sample: inputRequired.createMessage({
    messages: [{ role: 'user', content: { type: 'text', text: 'Name a colour.' } }],
    maxTokens: 99_999,
    includeContext: 'allServers',
  }),
};

function build() {
  const server = new McpServer({ name: 'sdk', version: '1' }, { cacheHints: { 'tools/list': { ttlMs: 600_000 } } });
  for (const [name, ask] of Object.entries(ASKS)) {
    server.registerTool(name, {}, ({ mcpReq: { inputResponses } }) =>
      inputResponses?.ask ? text(JSON.stringify(inputResponses.ask)) : inputRequired({ inputRequests: { ask } }),
    );
  }
  server.registerTool('grow', {}, () => {
    server.registerTool('grown', {}, () => text('I am new'));
    return text('grew');
  });
  server.registerResource('readme', 'notes://readme', {}, ({ href }) => ({
    contents: [{ uri: href, text: 'Read me first.' }],
  }));
  server.registerResource(
    'note',
    new ResourceTemplate('notes://note/{id}', { list: undefined }),
    {},
    ({ href }, { id }) => ({
      contents: [{ uri: href, text: `Note number ${id}.` }],
    }),
  );
  server.registerPrompt(
    'review',
    { argsSchema: z.object({ file: z.string(), focus: z.string().optional() }) },
    ({ file, focus }) => ({
      messages: [{ role: 'user', content: { type: 'text', text: `Review ${file} for ${focus}.` } }],
    }),
  );
  return server;
}

if (process.argv[2] === 'legacy') await build().connect(new StdioServerTransport());
else serveStdio(build, { legacy: 'reject' });
