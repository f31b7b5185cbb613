import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../src/base/refusal.ts';
import { reviewDefinitions } from '../../src/host/doctor/definitions.ts';
import { adaptSchema } from '../../src/host/models/tool-schema.ts';
import { published, raw, workplace } from '../support/host.ts';
import { connect } from '../support/mcp.ts';
import { scratchFolder } from '../support/needs.ts';
import { PROVIDERS, STAND_INS, senderFor, sendToEveryProvider } from '../support/providers/send-tools.ts';
import { anyValue, faultySchema, inputSchema } from '../support/schema-arbitraries.ts';
import { connectTo, startIssues } from '../support/small-servers.ts';

const STRING = { type: 'string' };

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });

function adaptedOrNone(schema, provider) {
  try {
    return [adaptSchema(schema, provider)];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

describe.each(PROVIDERS)('generated schemas for %s', (provider) => {
  const SEED = 1;

  test.each([
    ['valid', inputSchema, 80],
    ['faulty', faultySchema, 40],
  ])('that are %s are accepted, or left out', async (_, arbitrary, atLeast) => {
    const send = await senderFor(provider);
    const all = fc.sample(arbitrary, { seed: SEED, numRuns: 128 }).flatMap((schema) => adaptedOrNone(schema, provider));
    expect(all.length).toBeGreaterThan(atLeast);
    await send(all);
  });

  test('take all that the server takes, and say so in words if they take more', () => {
    const ajv = new Ajv2020({
      strict: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
      ownProperties: true,
      code: { optimize: false },
    });
    const values = fc.sample(anyValue, { seed: SEED, numRuns: 100 }).map((first) => ({ first }));
    for (const original of fc.sample(inputSchema, { seed: SEED, numRuns: 40 })) {
      for (const { schema } of adaptedOrNone(original, provider)) {
        const [server, model] = [ajv.compile(original), ajv.compile(schema)];
        const both = JSON.stringify({ original, schema });
        expect(
          values.filter((value) => server(value) && !model(value)),
          both,
        ).toEqual([]);
        // Gemini has no way to forbid other keys, and models keep to those that are listed.
        const isExplained =
          /"description":"(?!値")/.test(JSON.stringify(schema)) || both.includes('"additionalProperties":false');
        if (!isExplained)
          expect(
            values.filter((value) => !server(value) && model(value)),
            both,
          ).toEqual([]);
      }
    }
  });
});

test("every provider takes every tool of the published servers and of Ringi's small ones", async () => {
  const start = (...args) => connect(new StdioClientTransport({ ...published(...args), stderr: 'ignore' }), 'legacy');
  const servers = await Promise.all([
    start('everything'),
    start('memory'),
    start('filesystem', scratchFolder()),
    connectTo(['files', scratchFolder()]),
    startIssues(),
  ]);
  const tools = (await Promise.all(servers.map(({ client }) => client.listTools()))).flatMap((list) => list.tools);
  expect(tools.length).toBeGreaterThan(40);
  await sendToEveryProvider(tools);
});

const ODD_TOOLS = [
  {
    name: 'book',
    description: 'Books a room.',
    inputSchema: object({
      from: { type: 'string', pattern: '^(?!0000)\\d{4}$' },
      to: { $ref: '#/properties/from' },
      seats: { enum: ['auto', 1] },
      floor: { enum: ['a', ''] },
      extra: true,
    }),
  },
  { name: 'loop', description: 'Loops.', inputSchema: object({ a: { $ref: '#/properties/a' } }) },
  { name: 'blank', description: 'Is blank.', inputSchema: object({ '': STRING }) },
];

test.each(['google', 'openai'])(
  'ringi run with %s calls an odd tool, and names the one it leaves out',
  async (provider) => {
    const input = { to: '0930', seats: 1, floor: '', extra: { 部屋: [1] } };
    const model = await STAND_INS[provider]({}, [['a__book', input]], '予約しました。');
    const place = workplace({ a: raw({ tools: ODD_TOOLS, record: 'log' }) }, model.env);
    const { code, stdout, stderr } = await place.ringi(['run', 'Go.', ...model.flags, '--allow', '*']);
    expect([code, stdout, model.refusals], stderr).toEqual([0, '予約しました。\n', []]);
    expect(place.received('log', 'tools/call').map(({ params }) => params.arguments)).toEqual([input]);
    expect(JSON.stringify(model.requests[0].tools)).toContain('regular expression /^(?!0000)');
    expect(stderr).toMatch(/"loop" is left out.*in a circle/);
  },
);

test('the doctor says which tools are adapted or left out, for which provider', () => {
  const faulty = { name: 'count', description: 'Counts.', inputSchema: object({ a: { minimum: '1' } }) };
  const findings = reviewDefinitions('a', [...ODD_TOOLS, faulty]).map(
    ({ severity, message }) => `${severity}: ${message}`,
  );
  expect(findings).toEqual(
    [
      /^warning: Claude Code drops.*"blank"/,
      /^warning: Providers refuse a faulty schema: "loop" \(.*circle.*\), "count" \(invalid minimum\)/,
      /^info: For anthropic.*leaves out "blank"/,
      /^info: For openai models.*adapts.*"book" \(the pattern "\^\(\?!0000/,
      /^info: For google.*leaves out "blank" \(.*empty name/,
      /^info: For google.*adapts.*"book" \(a \$ref to something.*; true or false as a schema; an enum with/,
      /^info: For openai-compatible.*adapts.*"book" \(.*a pattern/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});
