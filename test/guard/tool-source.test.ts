import { Hono } from 'hono';
import { describe, expect, test } from 'vitest';
import { EnglishRefusal } from '../../src/base/refusal.ts';
import { endpointRoutes } from '../../src/guard/http/node-adapter.ts';
import { logRequests } from '../../src/guard/http/request-log.ts';
import { ERAS } from '../support/mcp.ts';
import { connectWithoutSocket, createEndpoint, requestWith } from './start.ts';

const STOCK = {
  name: 'stock',
  inputSchema: { type: 'object', properties: { item: { $ref: '#/$defs/item' } }, $defs: { item: { type: 'string' } } },
  outputSchema: { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] },
  annotations: { readOnlyHint: true },
};
const REFUND = { name: 'refund', inputSchema: { type: 'object' } };
const RESULT = {
  content: [
    { type: 'text', text: 'Three left.' },
    { type: 'image', data: 'AAAA', mimeType: 'image/png' },
  ],
  structuredContent: { count: 3 },
  _meta: { 'shop/shelf': 7 },
};

/** A source with raw JSON Schema, whose `tools` a test may change. */
function startShop(overrides) {
  const tools = [STOCK, REFUND];
  const listedFor = [];
  const calls = [];
  const source = {
    async list(caller) {
      listedFor.push(caller.key);
      return [...tools];
    },
    async call({ name, arguments: input }, caller) {
      calls.push({ name, input, caller: caller.key });
      return RESULT;
    },
    ...overrides,
  };
  const definition = { name: 'shop', title: 'Shop', instructions: '', tools: source };
  return { ...createEndpoint({}, definition), tools, listedFor, calls };
}

const callOf = (name) => ({ method: 'tools/call', params: { name } });
const namesFor = async (client) => (await client.listTools()).tools.map(({ name }) => name);

describe.each(ERAS)('%s era', (era) => {
  async function connectToShop(overrides, token = 'write') {
    const shop = startShop(overrides);
    return { ...shop, ...(await connectWithoutSocket(shop.endpoint, token, era)) };
  }

  test('schemas, arguments and results arrive unchanged', async () => {
    const { client, calls } = await connectToShop();
    expect((await client.listTools()).tools).toEqual([STOCK, REFUND]);
    expect(await client.callTool({ name: 'stock', arguments: { item: 'tea' } })).toMatchObject(RESULT);
    expect(calls).toEqual([{ name: 'stock', input: { item: 'tea' }, caller: 'write' }]);
  });

  test('a changed list applies to the next request', async () => {
    const { client, tools, calls } = await connectToShop();
    expect(await namesFor(client)).toEqual(['stock', 'refund']);
    tools[1] = { ...REFUND, name: 'order' };
    expect(await namesFor(client)).toEqual(['stock', 'order']);
    await client.callTool({ name: 'order' });
    await expect(client.callTool({ name: 'refund' })).rejects.toThrow('Unknown tool');
    expect(calls.map(({ name }) => name)).toEqual(['order']);
  });

  test('a read token is shown only the tools that say they are read-only', async () => {
    expect(await namesFor((await connectToShop({}, 'read')).client)).toEqual(['stock']);
  });

  test('output that is not an object matches the schema that was listed', async () => {
    const { client } = await connectToShop({
      list: () => [{ ...STOCK, outputSchema: { type: 'array' } }],
      call: async () => ({ content: [], structuredContent: [3] }),
    });
    await client.listTools();
    const { structuredContent } = await client.callTool({ name: 'stock' });
    expect(structuredContent).toEqual(era === 'modern' ? [3] : { result: [3] });
  });

  test('a call can report progress', async () => {
    const { client } = await connectToShop({
      async call({ _meta }, _caller, { notify }) {
        await notify({ method: 'notifications/progress', params: { progressToken: _meta.progressToken, progress: 1 } });
        return RESULT;
      },
    });
    const progress = [];
    await client.callTool({ name: 'stock' }, { onprogress: (step) => progress.push(step.progress) });
    expect(progress).toEqual([1]);
  });

  test('a refusal from a call is an error result', async () => {
    const { refusal } = await connectToShop({ call: () => Promise.reject(new EnglishRefusal('The shop is closed.')) });
    expect(await refusal('refund')).toBe('The shop is closed.');
  });

  test.each([
    ['tools/list', (client) => client.listTools()],
    ['tools/call', (client) => client.callTool({ name: 'refund' })],
  ])('if the list fails, %s gets only an error id, and nothing is called', async (_method, send) => {
    const { client, calls, lines } = await connectToShop({ list: () => Promise.reject(new Error('bad key sk-1')) });
    const { message } = await send(client).catch((error) => error);
    expect(message).not.toContain('sk-1');
    const [, id] = /error id (\w+)/.exec(message);
    expect(lines.find((line) => line.includes(id))).toContain('sk-1');
    expect(calls).toEqual([]);
  });
});

test('a read token gets 403 insufficient_scope as soon as a tool is no longer read-only', async () => {
  const { endpoint, tools, calls } = startShop();
  expect(await (await endpoint(requestWith('read', callOf('stock')))).text()).toContain('Three left.');
  tools[0] = { ...STOCK, annotations: { readOnlyHint: false } };
  const response = await endpoint(requestWith('read', callOf('stock')));
  expect(response.status).toBe(403);
  expect(response.headers.get('www-authenticate')).toContain('error="insufficient_scope"');
  expect(calls).toHaveLength(1);
});

test("a call asks for the caller's list once", async () => {
  const { endpoint, listedFor } = startShop();
  await (await endpoint(requestWith('other', callOf('refund')))).text();
  expect(listedFor).toEqual(['other']);
});

test.each([
  ['a listed tool by its name', 'refund', 'refund'],
  ['an unknown tool by the method alone', 'anything a caller typed', 'tools/call'],
])('the log names %s', async (_name, tool, call) => {
  const { endpoint, log, lines } = startShop();
  const app = new Hono().use(logRequests(log, String)).route('/', endpointRoutes(endpoint));
  const response = await app.request(requestWith('write', callOf(tool)));
  const requestId = response.headers.get('x-request-id');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([{ requestId, caller: 'write', call }]);
});

test.each([
  ['a fixed list for five minutes', true, 300_000],
  ['any other list not at all', undefined, 0],
])('clients may cache %s', async (_name, isFixed, ttlMs) => {
  const { client } = await connectWithoutSocket(startShop({ isFixed }).endpoint, 'write', 'modern');
  expect(await client.listTools()).toMatchObject({ ttlMs, cacheScope: 'private' });
});
