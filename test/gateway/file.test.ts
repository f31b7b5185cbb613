import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readGatewayFile } from '../../src/gateway/config/file.ts';
import { reviewRules } from '../../src/gateway/rules/review.ts';
import { isDenied, rulingFor } from '../../src/gateway/rules/ruling.ts';
import { PASS_ALL, startGateway } from '../support/gateway.ts';
import { scratchFolder } from '../support/needs.ts';
import { localShop, TOOLS } from '../support/shop.ts';

function read(text, name = 'servers.json') {
  const file = join(scratchFolder(), name);
  writeFileSync(file, text);
  return readGatewayFile(file);
}

/** The rule is on line 4. */
const withRule = (rule) => `{ "mcpServers": { "shop": { "command": "shop",
  "rules": [
    { "tool": "get_*", "action": "pass" },
    ${rule}
  ] } } }`;

describe('a mistake is an error that names its line', () => {
  const passWhen = (when) => `{ "tool": "refund", "action": "pass", "when": ${when} }`;
  test.each([
    ['a misspelt action', '{ "tool": "x", "action": "denny" }', 'expected "pass", "hold" or "deny"'],
    ['no action', '{ "tool": "x" }', 'action: expected'],
    ['no tool', '{ "action": "deny" }', 'tool: expected'],
    ['a list of tools', '{ "tool": ["a", "b"], "action": "deny" }', 'tool: expected'],
    ['a rule that is a word', '"deny"', 'a rule is an object'],
    ['a misspelt when', '{ "tool": "x", "action": "pass", "whne": { "yen": {} } }', 'no setting "whne"'],
    [
      'a misspelt notRequester',
      '{ "tool": "x", "action": "hold", "not_requester": true }',
      'no setting "not_requester"',
    ],
    ['a flag in quotes', '{ "tool": "x", "action": "hold", "notRequester": "true" }', 'expected true or false'],
    ['a route on a rule that passes', '{ "tool": "x", "action": "pass", "route": ["owner"] }', 'would do nothing'],
    ['an empty route', '{ "tool": "x", "action": "hold", "route": [] }', 'at least one step'],
    ['a misspelt role', '{ "tool": "x", "action": "hold", "route": ["editr"] }', '"editr" is not a step'],
    ['a key given twice', '{ "tool": "x", "action": "deny", "action": "pass" }', 'given twice'],
    ['an empty when', passWhen('{}'), 'expected arguments and their schemas'],
    ['a value in place of a schema', passWhen('{ "dry_run": true }'), 'write { "const": … }'],
    ['a misspelt keyword', passWhen('{ "yen": { "type": "integer", "maximun": 3000 } }'), 'unknown keyword: "maximun"'],
    ['a bound in quotes', passWhen('{ "yen": { "maximum": "3000" } }'), 'maximum must be number'],
    [
      'a keyword of another type',
      passWhen('{ "yen": { "type": "string", "maximum": 3000 } }'),
      'missing type "number"',
    ],
    ['an inner keyword with no type', passWhen('{ "a": { "items": { "maximum": 3 } } }'), 'missing type "number"'],
    ['a broken pattern', passWhen('{ "path": { "pattern": "(" } }'), 'Invalid regular expression'],
    ['a format', passWhen('{ "to": { "type": "string", "format": "email" } }'), 'unknown format'],
    ['a schema that checks later', passWhen('{ "yen": { "$async": true, "const": 1 } }'), 'unknown keyword'],
  ])('%s', async (_, rule, cause) => {
    const { message } = await read(withRule(rule)).catch((error) => error);
    expect(message).toContain('servers.json:4: ');
    expect(message).toContain(cause);
  });

  test.each([
    ['misspelt rules', '{ "mcpServers": { "a": { "command": "a",\n"rule": [] } } }', 'no setting "rule"'],
    [
      "another app's restriction that Ringi does not read",
      '{ "mcpServers": { "a": { "command": "a",\n"toolPolicy": { "x": "blocked" } } } }',
      '"toolPolicy"',
    ],
    ['rules that are no list', '{ "mcpServers": { "a": { "command": "a",\n"rules": {} } } }', 'is not a list'],
    ['rules at the top', '{ "mcpServers": { "a": { "command": "a" } },\n"rules": [] }', 'belong to no server'],
    ['rules beside the servers', '{ "mcpServers": { "a": { "command": "a" },\n"rules": [] } }', 'belong to no server'],
    ['one name twice', '{ "mcpServers": { "a b": { "command": "a" },\n"a-b": { "command": "b" } } }', 'two servers'],
    ['no servers', '{\n"mcpServers": {} }', 'lists no server'],
  ])('%s', async (_, text, cause) => {
    const { message } = await read(text).catch((error) => error);
    expect(message).toContain('servers.json:2: ');
    expect(message).toContain(cause);
  });

  test.each([
    [
      'a table for each rule',
      '[[mcp_servers.a.rules]]\ntool = "x"\naction = "pass"\n[[mcp_servers.a.rules]]\ntool = "y"\naction = "nope"',
      8,
    ],
    ['a list of inline tables', 'rules = [\n{ tool = "x", action = "pass" },\n{ tool = "y", action = "nope" },\n]', 5],
    ['a misspelt server', '[[mcp_servers.b.rules]]\ntool = "x"\naction = "deny"', 3],
    ['rules at the top', '[[rules]]\ntool = "x"\naction = "deny"', 3],
  ])('in TOML, with %s', async (_, rules, line) => {
    await expect(read(`[mcp_servers.a]\ncommand = "a"\n${rules}\n`, 'servers.toml')).rejects.toThrow(
      `servers.toml:${line}: `,
    );
  });
});

test("another app's key that restricts nothing is only a warning", async () => {
  const [{ warnings }] = await read('{ "servers": { "a": { "command": "a", "autoApprove": ["x"], "rules": [] } } }');
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('"autoApprove" is ignored')]);
});

describe("other apps' settings narrow the rules, and never widen them", () => {
  const approveAll = { default_tools_approval_mode: 'approve', tools: { get: { approval_mode: 'approve' } } };
  const prompt = { default_tools_approval_mode: 'prompt' };
  const denyAll = [{ tool: '*', action: 'deny' }];
  test.each([
    [
      'approval given elsewhere',
      { ...approveAll, trust: true },
      { permissions: { allow: ['mcp__a'] } },
      'hold',
      'hold',
    ],
    ['included and approved, but denied', { ...approveAll, includeTools: ['get'], rules: denyAll }, {}, 'off', 'off'],
    ['asked about, but denied', { ...prompt, rules: denyAll }, {}, 'off', 'off'],
    ['asked about on a trusted server', { ...prompt, trusted: true }, {}, 'hold', 'hold'],
    ['asked about, but passed', { rules: PASS_ALL }, { permissions: { ask: ['mcp__a__get'] } }, 'hold', 'pass'],
    ['writes are asked about', { default_tools_approval_mode: 'writes', rules: PASS_ALL }, {}, 'pass', 'hold'],
    ['excluded, but passed', { rules: PASS_ALL }, { tools: { exclude: ['mcp_a_put'] } }, 'pass', 'off'],
    ['two lists of the only tools', { tools: ['*'], includeTools: ['put'], rules: PASS_ALL }, {}, 'off', 'pass'],
  ])('%s', async (_, keys, settings, get, put) => {
    const [entry] = await read(JSON.stringify({ mcpServers: { a: { command: 'a', ...keys } }, ...settings }));
    const outcome = (tool) => (isDenied(entry, tool) ? 'off' : rulingFor(entry, tool, {}).action);
    expect({
      get: outcome({ name: 'get', annotations: { readOnlyHint: true } }),
      put: outcome({ name: 'put' }),
    }).toEqual({ get, put });
  });

  test('a server that is switched off is not served', async () => {
    const mcpServers = { a: { command: 'a' }, b: { command: 'b' }, c: { httpUrl: 'https://example.com', rules: [] } };
    const servers = await read(JSON.stringify({ mcpServers, disabledMcpServers: ['a'], mcp: { excluded: ['b'] } }));
    expect(servers.map(({ name }) => name)).toEqual(['c']);
  });

  test.each([
    ['a sandbox', { sandboxEnabled: true }, 'asks for a sandbox'],
    ["rules in a tool's table", { tools: { x: { rules: denyAll } } }, 'no setting "tools.x.rules"'],
  ])('%s stops the gateway', async (_, keys, cause) => {
    const mcpServers = { ok: { command: 'ok' }, a: { command: 'a', ...keys } };
    await expect(read(JSON.stringify({ mcpServers }))).rejects.toThrow(cause);
  });

  test('at a running gateway, an excluded tool is absent and one that is asked about waits', async () => {
    const shop = localShop();
    const limits = { excludeTools: ['drop_table'], tools: { get_order: { approval_mode: 'prompt' } } };
    const { chief } = await startGateway({ shop: { ...shop.entry, ...limits, trusted: true, rules: PASS_ALL } });
    expect((await chief.names()).sort()).toEqual(['shop__act', 'shop__get_order', 'shop__refund']);
    await chief.hold('shop__get_order', { order: 'A1' });
    await chief.use('shop__drop_table').catch(() => {});
    await chief.use('shop__act');
    expect(shop.calls().map(({ name }) => name)).toEqual(['act']);
  });
});

test.each(['Drop_*', 'ｄｒｏｐ＿＊', ' drop_* ', 'drop_table.', 'shop__drop_*'])(
  'a rule that denies %j turns drop_table off',
  async (tool) => {
    const rules = [
      { tool, action: 'deny' },
      { tool: '*', action: 'pass' },
    ];
    const [entry] = await read(JSON.stringify({ mcpServers: { shop: { command: 'shop', rules } } }));
    const { findings, blocked } = reviewRules(entry, TOOLS);
    expect([...blocked]).toEqual(['drop_table']);
    expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining('servers.json:1: ') }]);
  },
);

test.each([
  ['PGHOST', 'db1.staging.example.com', 'db1.production.example.com', false],
  ['DATABASE_DSN', 'postgres://app:s3cret-one@staging/db', 'postgres://app:s3cret-one@live/db', false],
  ['PROJECT_KEY', 'STAGING', 'PAYMENTS', false],
  ['DATABASE_DSN', 'postgres://app:s3cret-one@live/db', 'postgres://app:s3cret-two@live/db', true],
  ['SHOP_TOKEN', 'the-first', 'the-second', true],
])('%s goes from %s to %s: the server is the same, %s', async (name, before, after, isSame) => {
  const destinationWith = async (value) =>
    (await read(JSON.stringify({ mcpServers: { a: { command: 'a', env: { [name]: value } } } })))[0].destination;
  expect((await destinationWith(before)) === (await destinationWith(after))).toBe(isSame);
});

test('credentials are found inside values and flags, and ordinary values are left alone', async () => {
  const env = {
    MCP_HEADERS: '{"Authorization":"Bearer hidden-1"}',
    API_URL: 'https://api.example/v1?token=hidden-2&page=shown-1',
    REDIS_URL: 'redis://:hidden-3@cache',
    JIRA_PROJECT_KEY: 'PAYMENTS',
    BUCKET: 'acme-logs-ap-northeast-1',
  };
  const args = ['-e', 'API_KEY=hidden-4', '--header', 'X-Api-Key: hidden-5', '--pat', 'hidden-6'];
  const [{ credentials }] = await read(JSON.stringify({ mcpServers: { a: { command: 'a', args, env } } }));
  expect(credentials.mask([1, 2, 3, 4, 5, 6].map((number) => `hidden-${number}`))).toEqual(Array(6).fill('***'));
  const ordinary = ['shown-1', 'PAYMENTS-12', `s3://${env.BUCKET}/a`];
  expect(credentials.mask(ordinary)).toEqual(ordinary);
});

describe('the first rule that matches decides', () => {
  const rules = [
    { tool: 'refund', when: { yen: { maximum: 3000 }, order: { pattern: '^A' } }, action: 'pass' },
    { tool: 'refund', when: { yen: { type: 'integer', minimum: 1e6 } }, action: 'deny' },
    { tool: 'tip', when: { yen: { type: ['integer', 'string'], maximum: 3000 } }, action: 'pass' },
    { tool: 'pay', when: { items: { items: { type: 'object', properties: { yen: { const: 1 } } } } }, action: 'pass' },
    { tool: 'get_secret', action: 'hold' },
    { tool: 'drop_*', action: 'deny' },
  ];
  test.each([
    ['every condition is met', 'refund', { yen: 3000, order: 'A1' }, 'pass'],
    ['one condition is not met', 'refund', { yen: 3001, order: 'A1' }, 'hold'],
    ['an argument is absent', 'refund', { order: 'A1' }, 'hold'],
    ['a later rule matches', 'refund', { yen: 1e6, order: 'A1' }, 'deny'],
    ['a number comes as a string', 'refund', { yen: '999999', order: 'A1' }, 'deny'],
    ['a fraction would slip past a rule for integers', 'refund', { yen: 2e6 + 0.5 }, 'deny'],
    ['a rule that passes allows strings, and bounds only numbers', 'tip', { yen: '999999' }, 'hold'],
    ['an argument comes again in another case', 'refund', { yen: 1, YEN: 999_999, order: 'A1' }, 'deny'],
    ['a condition inside an argument is met', 'pay', { items: [{ yen: 1, Note: 'a' }] }, 'pass'],
    ['a key inside an argument comes again in another case', 'pay', { items: [{ yen: 1, YEN: 999_999 }] }, 'deny'],
    ['a key inside an argument comes only in another case', 'pay', { items: [{ Yen: 999_999 }] }, 'deny'],
    ['a pattern matches', 'drop_table', {}, 'deny'],
    ['a rule holds a read-only tool', 'get_secret', {}, 'hold'],
    ['no rule matches a read-only tool', 'get_order', {}, 'pass'],
    ['no rule matches another tool', 'ship', {}, 'hold'],
  ])('%s', async (_, name, given, action) => {
    const [entry] = await read(JSON.stringify({ mcpServers: { shop: { command: 'shop', trusted: true, rules } } }));
    expect(rulingFor(entry, { name, annotations: { readOnlyHint: name.startsWith('get') } }, given).action).toBe(
      action,
    );
  });

  test("a read-only hint counts for nothing on a server that isn't trusted", async () => {
    const [entry] = await read('{ "mcpServers": { "shop": { "command": "shop" } } }');
    expect(rulingFor(entry, { name: 'get_order', annotations: { readOnlyHint: true } }, {}).action).toBe('hold');
  });
});
