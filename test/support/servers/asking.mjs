// A server on the SDK that speaks only 2026-07-28, and whose tools ask for input. It notes each call in a file.
// Run as a program, it serves stdio, and its argument is that file.
import { appendFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const ASKS = {
  form: inputRequired.elicit({ message: 'Where to?', requestedSchema: z.object({ place: z.string() }) }),
  visit: inputRequired.elicitUrl({ message: 'Pay here.', url: 'http://127.0.0.1:9/pay' }),
  sample: inputRequired.createMessage({
    messages: [{ role: 'user', content: { type: 'text', text: 'Name a colour.' } }],
    maxTokens: 10,
  }),
};

export function askingServer(record) {
  const server = new McpServer({ name: 'asking', version: '1' });
  function add(name, config, run) {
    server.registerTool(name, config, (input) => {
      appendFileSync(record, `${name}\n`);
      return run(input);
    });
  }
  for (const [name, ask] of Object.entries(ASKS)) add(name, {}, () => inputRequired({ inputRequests: { ask } }));
  add('later', {}, () => inputRequired({ requestState: 'half done' }));
  // Over HTTP, the SDK refuses a call that lacks the header.
  const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
  add('deploy', { inputSchema }, ({ region }) => ({ content: [{ type: 'text', text: `Deployed to ${region}.` }] }));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  serveStdio(() => askingServer(process.argv[2]), { legacy: 'reject' });
