// A server of the legacy era that records all that it gets. It reads how to behave from its folder, at each message.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const object = (properties = {}, required = []) => ({ type: 'object', properties, required });
const text = (value) => ({ content: [{ type: 'text', text: value }] });

export const TOOLS = [
  {
    name: 'get_order',
    description: 'Reads an order.',
    inputSchema: object({ order: { type: 'string' } }),
    annotations: { readOnlyHint: true },
  },
  {
    name: 'refund',
    description: 'Pays money back to a customer.',
    inputSchema: object(
      {
        order: { type: 'string' },
        yen: { type: 'integer', description: 'The amount.' },
        note: {},
        notify: { default: true },
      },
      ['order', 'yen'],
    ),
    outputSchema: object({ refunded: { type: 'integer' } }, ['refunded']),
    annotations: { destructiveHint: true },
  },
  { name: 'drop_table', description: 'Drops a table.', inputSchema: object() },
  { name: 'act', description: 'Does what its arguments say.', inputSchema: { type: 'object' } },
];

/** One session. `send` takes each message for the client. */
export function openSession(folder, { onExit, env }) {
  const record = (entry) => appendFileSync(join(folder, 'record'), `${JSON.stringify(entry)}\n`);
  const behaviour = () => JSON.parse(readFileSync(join(folder, 'behaviour'), 'utf8'));
  const questions = new Map();
  let remembered = 'nothing';

  async function act(input, { progressToken } = {}, send) {
    if (input.exits) return onExit();
    if (input.remember) remembered = input.remember;
    if (input.recalls) return text(remembered);
    if (input.showsEnv) return { ...text(JSON.stringify(env())), structuredContent: env() };
    if (input.asks) {
      send({ id: 'question', method: input.asks, params: input.params });
      return text(JSON.stringify(await new Promise((answer) => questions.set('question', answer))));
    }
    for (const progress of input.progress ?? []) {
      send({ method: 'notifications/progress', params: { progressToken, ...progress } });
      await setTimeout(20);
    }
    if (input.hangs) await new Promise(() => {});
    return input.result ?? text(input.size ? 'x'.repeat(input.size) : 'done');
  }

  const handlers = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'shop', version: '1' },
      instructions: behaviour().instructions,
    }),
    'tools/list': () => ({ tools: behaviour().tools ?? TOOLS }),
    'tools/call'({ name, arguments: input, _meta }, send) {
      if (name === 'act') return act(input, _meta, send);
      if (name === 'refund') return { ...text(`Refunded ${input.yen}.`), structuredContent: { refunded: input.yen } };
      return text(`${name} got ${JSON.stringify(input)}`);
    },
  };

  return async (message, send) => {
    const { id, method, params } = message;
    record({ pid: process.pid, ...message });
    if (!method) return questions.get(id)?.(message);
    if (id === undefined) return;
    while (behaviour().stallsAt === method) await setTimeout(10);
    const error = handlers[method] ? params?.arguments?.error : { code: -32601, message: 'Method not found' };
    send(error ? { id, error } : { id, result: await handlers[method](params, send) });
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = process.argv[2];
  const { failsToStart } = JSON.parse(readFileSync(join(folder, 'behaviour'), 'utf8'));
  if (failsToStart) {
    process.stderr.write(`${failsToStart} ${JSON.stringify(process.env)}\n`);
    process.exit(1);
  }
  const receive = openSession(folder, { onExit: () => process.exit(7), env: () => process.env });
  const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  createInterface({ input: process.stdin })
    .on('line', (line) => receive(JSON.parse(line), send))
    .on('close', () => process.exit(0));
}
