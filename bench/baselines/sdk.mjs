// The SDK's McpServer with the given tools, their schemas built once, and results from memory: by the argument `id`, or the same for all.
import { readFileSync } from 'node:fs';
import { serve } from '@hono/node-server';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

const { tools, result, resultsById } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const definitions = tools.map(({ name, description, inputSchema }) => [
  name,
  { description, inputSchema: z.fromJSONSchema(inputSchema) },
]);
const handler = createMcpHandler(() => {
  const server = new McpServer({ name: 'baseline', version: '1' });
  for (const [name, definition] of definitions)
    server.registerTool(name, definition, ({ id }) => result ?? resultsById[id]);
  return server;
});
serve({ fetch: (request) => handler.fetch(request), hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}`),
);
