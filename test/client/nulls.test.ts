import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { PROTOCOL_VERSION_META_KEY, parseJSONRPCMessage } from '@modelcontextprotocol/client';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { MessageReader } from '../../src/client/messages/reader.ts';
import { Repairs } from '../../src/client/messages/repairs.ts';
import { callNamed, configOf, connectionTo, inMemory } from '../support/client.ts';
import { textResult } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { answer, page, scriptedHandler, scriptedServer, scriptOf, WAYS } from '../support/scripted-server.ts';

const DATA = { nothing: null, none: [], inner: [{ annotations: null, _meta: [] }] };
const BLOCKS = [
  [
    { type: 'text', text: '済', annotations: null, _meta: [], data: null, mimeType: null },
    { type: 'text', text: '済', _meta: {} },
  ],
  [
    { type: 'image', data: 'AA==', mimeType: 'image/png', annotations: { audience: null, priority: 1 } },
    { type: 'image', data: 'AA==', mimeType: 'image/png', annotations: { priority: 1 } },
  ],
  [
    { type: 'resource', resource: { uri: 'a:b', mimeType: null, text: null, blob: 'AA==' }, annotations: [] },
    { type: 'resource', resource: { uri: 'a:b', blob: 'AA==' }, annotations: {} },
  ],
  [
    { type: 'resource_link', uri: 'a:b', name: 'b', size: null, icons: [{ src: 'a:c', sizes: null }] },
    { type: 'resource_link', uri: 'a:b', name: 'b', icons: [{ src: 'a:c' }] },
  ],
];
const DATA_KEYWORDS = { default: null, const: [], enum: [null, []], examples: [DATA], required: [] };
const TOOL = {
  name: 'all',
  title: null,
  inputSchema: {
    type: 'object',
    required: null,
    $defs: [],
    properties: {
      default: { type: 'object', description: null, properties: [], default: DATA },
      list: { anyOf: [{ type: 'array', items: [], minItems: null }] },
      any: [],
      kept: DATA_KEYWORDS,
    },
  },
  outputSchema: [],
  annotations: { readOnlyHint: null, destructiveHint: true },
  execution: null,
  _meta: DATA,
};
const TOOL_AS_READ = {
  name: 'all',
  inputSchema: {
    type: 'object',
    $defs: {},
    properties: {
      default: { type: 'object', properties: {}, default: DATA },
      list: { anyOf: [{ type: 'array', items: {} }] },
      any: {},
      kept: DATA_KEYWORDS,
    },
  },
  annotations: { destructiveHint: true },
  _meta: DATA,
};
const fromServer = (method, params, id = null) => ({ jsonrpc: '2.0', id, method, params, result: null, error: null });

async function connect(way, era, lines, options) {
  return connectionTo(
    await configOf({ ...(await scriptedServer(way, scriptOf(era, lines))), timeout: 15_000 }),
    options,
  );
}

describe.each(WAYS)('over %s, in the %s era', (way, era) => {
  test('null is read as absent and [] as an empty object, except in data', async () => {
    const named = (name) => ({ name, inputSchema: { type: 'object' } });
    const connection = await connect(way, era, {
      'tools/list': page('tools', [TOOL, ...['empty', 'nothing', 'fail'].map(named)]),
      'prompts/list': page('prompts', [{ name: 'p', arguments: [{ name: 'a', required: null }], icons: null }]),
      'resources/list': page('resources', null),
      'resources/templates/list': page('resourceTemplates', [{ name: 't', uriTemplate: 'a:{b}', annotations: null }]),
      'resources/read': page('contents', [{ uri: 'a:b', text: 'read', blob: null, mimeType: null }]),
      'prompts/get': answer({ description: null, messages: [{ role: 'user', content: BLOCKS[0][0] }] }),
      'call all': [
        fromServer('notifications/progress', { progressToken: '$ID', progress: 1, total: null, _meta: [] }),
        JSON.stringify(
          answer({ content: BLOCKS.map(([sent]) => sent), structuredContent: DATA, isError: null, _meta: DATA }),
          null,
          way === 'stdio' ? 0 : 1,
        ),
      ],
      'call empty': { ...answer({ content: null, structuredContent: [], task: null }), error: [] },
      'call nothing': answer({ content: [], structuredContent: null }),
      'call fail': { ...answer(null), error: { code: -32603, message: 'No database', data: null } },
    });
    expect.soft((await connection.list('tools'))[0], 'a tool').toEqual(TOOL_AS_READ);
    expect.soft(connection.session.client.getProtocolEra(), 'the era').toBe(era);
    expect.soft(connection.session.client.getServerVersion(), 'its name').toEqual({ name: 'php', version: '8' });
    expect.soft(await connection.list('prompts'), 'prompts').toEqual([{ name: 'p', arguments: [{ name: 'a' }] }]);
    expect.soft(await connection.list('resources'), 'resources').toEqual([]);
    expect.soft(await connection.list('resourceTemplates'), 'templates').toEqual([{ name: 't', uriTemplate: 'a:{b}' }]);
    expect.soft((await connection.readResource('a:b')).contents, 'a resource').toEqual([{ uri: 'a:b', text: 'read' }]);
    expect
      .soft(await connection.getPrompt('p', {}), 'a prompt')
      .toEqual({ messages: [{ role: 'user', content: BLOCKS[0][1] }] });

    const onProgress = vi.fn();
    expect.soft(await callNamed(connection, 'all', { onProgress }), 'a result').toEqual({
      content: BLOCKS.map(([, read]) => read),
      structuredContent: DATA,
      _meta: DATA,
    });
    if (way !== 'json') expect.soft(onProgress.mock.calls, 'progress').toEqual([[{ progress: 1, _meta: {} }]]);
    // Structured content has to be an object in the legacy era, and may be any JSON in the modern one.
    const [empty, nothing] = era === 'legacy' ? [{}, undefined] : [[], null];
    expect.soft(await callNamed(connection, 'empty'), '[]').toEqual({ content: [], structuredContent: empty });
    expect.soft(await callNamed(connection, 'nothing'), 'null').toEqual({ content: [], structuredContent: nothing });
    await expect(callNamed(connection, 'fail')).rejects.toThrow('JSON-RPC error -32603: No database');
  });

  test('an answer that cannot be read names the field, and the call may have run', async () => {
    const cases = {
      'result.content[1].text is missing': answer({ content: [BLOCKS[0][0], { type: 'text', text: null }] }),
      'result.content[0].type is "video", which is not allowed there': answer({ content: [{ type: 'video' }] }),
      'result.content is a string, not a list': answer({ content: 'done' }),
      'result.isError is a string, not a boolean': answer({ content: [], isError: 'false' }),
      'result._meta is a list, not an object': answer({ content: [], _meta: [1] }),
      'result is a string, not an object': answer('done'),
      'result is missing': answer(null),
      'error.code is a string, not a number': { ...answer(null), error: { code: 'E42', message: 'Failed' } },
      'result does not belong there': { ...answer(textResult('done')), error: { code: 1, message: 'Failed' } },
    };
    const lines = Object.fromEntries(Object.values(cases).map((line, index) => [`call t${index}`, line]));
    const connection = await connect(way, era, lines);
    for (const [index, problem] of Object.keys(cases).entries()) {
      expect.soft(await callNamed(connection, `t${index}`).catch((error) => error), problem).toMatchObject({
        finding: {
          layer: 'protocol',
          message: `The server's answer to tools/call breaks the protocol: ${problem}. The call may have run.`,
        },
        isOutcomeUnknown: true,
      });
    }
  });
});

describe.each(['legacy', 'modern'])('in the %s era', (era) => {
  const asking = (params) =>
    era === 'legacy'
      ? fromServer('elicitation/create', params, 'q')
      : answer({
          resultType: 'input_required',
          requestState: null,
          inputRequests: { q: { method: 'elicitation/create', params } },
        });

  test("a server's form is read in the same way, and one that cannot be read is refused by its field", async () => {
    const elicit = vi.fn(async () => ({ action: 'decline' }));
    const form = (properties) => ({
      mode: null,
      url: null,
      message: '?',
      requestedSchema: { type: 'object', properties, required: null },
    });
    const options = [{ const: 'a', title: 'A' }];
    const lines = {
      'call form': asking(
        form({
          name: { type: 'string', enum: null, format: null, default: null },
          many: { type: 'array', items: { type: null, enum: null, anyOf: options }, maxItems: null },
        }),
      ),
      'call confirm': asking(form([])),
      'call broken': asking({ ...form([]), message: 7 }),
      answer: answer(textResult('$SENT')),
    };
    const connection = await connect('stream', era, lines, { ...inMemory(), handlers: { elicit } });
    const outcomeOf = (name) => callNamed(connection, name).then(({ content }) => content[0].text, String);
    expect(await outcomeOf('form')).toContain('decline');
    expect(await outcomeOf('confirm')).toContain('decline');
    expect(await outcomeOf('broken')).toContain('params.message is a number, not a string');
    expect(elicit.mock.calls.map(([{ requestedSchema }]) => requestedSchema.properties)).toEqual([
      { name: { type: 'string' }, many: { type: 'array', items: { anyOf: options } } },
      {},
    ]);
  });

  test('a tool that cannot be read is left out, with its field named, and the others stay', async () => {
    const tools = [{ name: 'bad', inputSchema: { type: 'object' }, annotations: { readOnlyHint: 'yes' } }, TOOL];
    const options = inMemory();
    const connection = await connect('json', era, { 'tools/list': page('tools', tools) }, options);
    expect(await connection.list('tools')).toEqual([TOOL_AS_READ]);
    expect(options.events.flatMap(({ finding }) => finding?.message ?? [])).toEqual([
      '"bad" in tools/list is left out: annotations.readOnlyHint is a string, not a boolean.',
    ]);
  });

  test('a handshake that cannot be read names the field', async () => {
    const script = scriptOf(era, {});
    const [method] = Object.keys(script);
    script[method].result.capabilities.tools = true;
    await expect(connectionTo(await configOf(await scriptedServer('json', script))).connect()).rejects.toThrow(
      `answer to ${method} breaks the protocol: result.capabilities.tools is a boolean, not an object.`,
    );
  });
});

test.each(['stdio', 'json', 'sse'])('over %s, what is not quite JSON-RPC does not end in a timeout', async (way) => {
  const cases = {
    'jsonrpc is missing': { id: '$ID', result: textResult('done'), error: null },
    'took does not belong there': { ...answer(textResult('done')), took: 3 },
    'result.structuredContent.mean is not valid JSON':
      '{"jsonrpc":"2.0","id":"$ID","result":{"structuredContent":{"mean":NaN}}}',
  };
  const lines = Object.fromEntries(Object.values(cases).map((line, index) => [`call t${index}`, line]));
  const connection = await connect(way, 'legacy', lines);
  await Promise.all(
    Object.keys(cases).map((problem, index) => expect(callNamed(connection, `t${index}`)).rejects.toThrow(problem)),
  );
});

test.each(['json', 'stream'])('over %s, an error without an id ends the request that it came back on', async (way) => {
  const error = { code: -32700, message: 'Parse error' };
  const connection = await connect(way, 'legacy', { 'call a': { jsonrpc: '2.0', id: null, error } });
  await expect(callNamed(connection, 'a')).rejects.toThrow('JSON-RPC error -32700: Parse error');
});

test('over sse, a receipt in the body of a POST is not taken for the answer', async () => {
  const handle = scriptedHandler('sse', scriptOf('legacy', { 'call a': answer({ content: [BLOCKS[0][0]] }) }));
  const { origin } = await serveOnLoopback(async (request, response) => {
    if (request.method !== 'POST') return handle(request, response);
    const body = await text(request);
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"status":"accepted"}');
    // The answer has to come after the receipt.
    await setTimeout(100);
    await handle(Object.assign(Readable.from([body]), { method: 'POST' }), { writeHead: () => ({ end() {} }) });
  });
  const connection = connectionTo(await configOf({ url: `${origin}/sse`, startupTimeout: 10_000 }));
  expect(await callNamed(connection, 'a')).toEqual({ content: [BLOCKS[0][1]] });
});

test('a result that needs a repair and is too deep to write again is refused', async () => {
  const deep = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`;
  const line = JSON.stringify(answer({ content: [], structuredContent: 'DEEP' })).replace('"DEEP"', deep);
  const connection = await connect('stream', 'legacy', { 'call a': line });
  await expect(callNamed(connection, 'a')).rejects.toThrow('nested more than 1,000 deep. The call may have run.');
});

test('a log line on stdout is never the result, whatever it quotes', async () => {
  const secret = { jsonrpc: '2.0', id: '$ID', result: textResult('the password') };
  const logs = [
    `[debug] before redaction: ${JSON.stringify(secret)}`,
    `${JSON.stringify(secret)} is not redacted yet`,
    { level: 'debug', ...secret },
    { level: 'debug', response: secret },
    { jsonrpc: '2.0', id: null, error: { code: -32601, message: 'Unknown notification' } },
  ];
  const real = `\uFEFF${JSON.stringify(answer(textResult('***')))}\r`;
  const connection = await connect('stdio', 'legacy', { 'call a': [...logs, real] });
  expect(await callNamed(connection, 'a')).toEqual(textResult('***'));
  expect(connection.session.transport.strayLines).toHaveLength(logs.length);
});

test('whatever stands in any field of an answer, its request gets a message that the SDK accepts', () => {
  const results = {
    ...scriptOf('legacy', {}),
    ...scriptOf('modern', {}),
    'tools/list': page('tools', [TOOL]),
    'tools/call': answer({ content: BLOCKS.map(([sent]) => sent), resultType: null }),
  };
  const placesIn = (value) =>
    Object.entries(value).flatMap(([key, inner]) => [
      [value, key],
      ...(inner && typeof inner === 'object' ? placesIn(inner) : []),
    ]);
  const anything = fc.oneof(fc.constantFrom(null, [], {}, 'task', 'input_required'), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(results)),
      fc.boolean(),
      fc.nat(),
      anything,
      (method, isModern, at, value) => {
        const reader = new MessageReader(new Repairs());
        const _meta = isModern ? { [PROTOCOL_VERSION_META_KEY]: '2026-07-28' } : {};
        reader.noteSent({ jsonrpc: '2.0', id: 1, method, params: { _meta } });
        const sent = JSON.parse(JSON.stringify(results[method]));
        const places = placesIn(sent);
        const [parent, key] = places[at % places.length];
        parent[key] = structuredClone(value);
        expect(parseJSONRPCMessage(reader.read({ ...sent, id: 1, method: null }))).toHaveProperty('id', 1);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
