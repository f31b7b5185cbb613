import { expect, test } from 'vitest';
import { raw, sessionServer, workplace } from '../support/host.ts';

const header = (name, type = 'string') => ({ type, 'x-mcp-header': name });
const tool = (name, properties) => ({ name, description: 'Does it.', inputSchema: { type: 'object', properties } });
const GOOD = tool('good', { region: header('Region') });

function answersWith(tools) {
  const common = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
  return {
    'server/discover': { result: { ...common, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } } },
    'tools/list': { result: { ...common, tools } },
  };
}

function modernHttpServer(tools) {
  return sessionServer(({ id, method }, response) =>
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...answersWith(tools)[method] })),
  );
}

test.each([
  ['a space in its name', { a: header('My Region') }],
  ['a name that is used twice', { a: header('Region'), b: header('region') }],
  ['an object as its value', { a: header('Region', 'object') }],
  ['its value inside an array', { a: { type: 'array', items: header('Region') } }],
])('over HTTP, a tool whose header has %s is left out, and the doctor names it', async (_, properties) => {
  const server = await modernHttpServer([GOOD, tool('bad', properties)]);
  const place = workplace({ a: { url: server.url } });
  expect((await place.toolNames()).names).toEqual(['a/good']);
  expect(server.count('tools/list'), 'the check sends no request of its own').toBe(1);
  expect((await place.ringi(['doctor', 'a'])).stdout).toMatch(
    /broken at the discovery layer.*"bad" in tools\/list is left out: an x-mcp-header/s,
  );
});

test('a default value that happens to have that key declares no header', async () => {
  const { url } = await modernHttpServer([tool('good', { a: { type: 'object', default: header('') } })]);
  expect((await workplace({ a: { url } }).toolNames()).names).toEqual(['a/good']);
});

test('over stdio, which sends no headers, such a tool stays', async () => {
  const server = raw({ answers: answersWith([GOOD, tool('bad', { a: header('') })]) });
  expect((await workplace({ a: server }).toolNames()).names).toEqual(['a/good', 'a/bad']);
});
