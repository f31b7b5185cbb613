import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { picture } from '../support/blog.ts';
import { startNode } from '../support/command.ts';
import { connectApp, PASS_ALL, startGateway } from '../support/gateway.ts';
import { published } from '../support/host.ts';
import { connect, ERAS } from '../support/mcp.ts';
import { scratchFolder } from '../support/needs.ts';
import { freePort } from '../support/programs.ts';

const EVERYTHING_CALLS = [
  ['echo', { message: 'こんにちは' }],
  ['get-tiny-image', {}],
  ['get-annotated-message', { messageType: 'error', includeImage: true }],
  ['get-resource-links', { count: 2 }],
  ['get-resource-reference', { resourceType: 'Text', resourceId: 1 }],
  ['get-structured-content', { location: 'Chicago' }],
  // With a data URL, it fetches nothing.
  ['gzip-file-as-resource', { name: 'a.gz', data: 'data:text/plain,hello', outputType: 'resource' }],
  ['trigger-long-running-operation', { duration: 0.15, steps: 3 }],
];

function transportTo({ type, url, ...entry }) {
  if (!url) return new StdioClientTransport({ ...entry, stderr: 'ignore' });
  return type === 'sse' ? new SSEClientTransport(new URL(url)) : new StreamableHTTPClientTransport(new URL(url));
}

/** What a client gets from a server, in a form that is the same with and without the gateway. */
async function observe({ client }, prefix, calls) {
  const tools = (await client.listTools()).tools
    .filter(({ name }) => name.startsWith(prefix))
    .map(({ name, execution: _, ...tool }) => ({ ...tool, name: name.slice(prefix.length) }));
  const answers = [];
  for (const [name, input] of calls) {
    const progress = [];
    const onprogress = (step) => progress.push(step);
    const result = await client.callTool({ name: prefix + name, arguments: input }, { onprogress });
    const { content, structuredContent, isError } = result;
    const withoutTime = JSON.stringify(content).replace(/created at [^"]+/, '');
    answers.push({
      name,
      content: JSON.parse(withoutTime),
      structuredContent,
      isError,
      progress,
    });
  }
  return { tools, answers };
}

/** Expects the same from the server itself as through the gateway, in both eras. Gives the answers. */
async function compare(site, name, entry, calls) {
  const direct = await observe(await connect(transportTo(entry), 'legacy'), '', calls);
  for (const era of ERAS) {
    const app = await connectApp(site.origin, site.chief.token, era);
    expect(await observe(app, `${name}__`, calls), `in the ${era} era`).toEqual(direct);
  }
  return direct.answers;
}

const typesIn = (answers) => new Set(answers.flatMap(({ content }) => content.map(({ type }) => type)));

async function everythingOver(mode, type, path) {
  const port = await freePort();
  const { output } = startNode(published('everything', mode).args, { env: { PORT: `${port}` } });
  await expect.poll(() => output.stderr).toContain(`on port ${port}`);
  return { type, url: `http://127.0.0.1:${port}${path}` };
}

test.each([
  ['stdio', () => published('everything')],
  ['Streamable HTTP', () => everythingOver('streamableHttp', 'http', '/mcp')],
  ['SSE', () => everythingOver('sse', 'sse', '/sse')],
])('server-everything over %s gives the same tools, content and progress through the gateway', async (_, start) => {
  const entry = await start();
  const site = await startGateway({ all: { ...entry, rules: PASS_ALL } });
  const answers = await compare(site, 'all', entry, EVERYTHING_CALLS);
  expect(answers.filter(({ isError }) => isError)).toEqual([]);
  expect(typesIn(answers)).toEqual(new Set(['text', 'image', 'resource_link', 'resource']));
  expect(answers.at(-1).progress).toEqual([1, 2, 3].map((progress) => ({ progress, total: 3 })));
});

test("server-everything's get-env shows its credential as ***, whether it is passed or held", async () => {
  const entry = { ...published('everything'), env: { SHOP_API_KEY: 'dummy-shop-key', REGION: 'tokyo' } };
  const { chief } = await startGateway({ passed: { ...entry, rules: PASS_ALL }, held: entry });
  const request = await chief.hold('held__get-env');
  await chief.approve(request);
  const results = { passed: await chief.use('passed__get-env'), held: (await chief.read(request, 50)).result };
  for (const [name, { content }] of Object.entries(results))
    expect(JSON.parse(content[0].text), name).toMatchObject({ SHOP_API_KEY: '***', REGION: 'tokyo' });
});

test('a tool of server-everything that runs only as a task of revision 2025-11-25 gives its result, passed or held', async () => {
  const rules = [{ tool: 'simulate-research-query', when: { topic: { const: '稟議' } }, action: 'pass' }];
  const { chief } = await startGateway({ all: { ...published('everything'), rules } });
  const request = await chief.hold('all__simulate-research-query', { topic: '決裁' });
  await chief.approve(request);
  const statuses = [];
  const onprogress = ({ message }) => statuses.push(message);
  const { content } = await chief.use('all__simulate-research-query', { topic: '稟議' }, { onprogress });
  expect(content[0].text).toContain('Research Report: 稟議');
  expect(statuses).toContainEqual(expect.stringMatching(/^(Gathering|Analyzing|Synthesizing|Generating)/));
  expect((await chief.read(request, 50)).result.content[0].text).toContain('Research Report: 決裁');
});

test('server-filesystem reads the same through the gateway, and writes only on approval', async () => {
  const folder = scratchFolder();
  const at = (name) => ({ path: join(folder, name) });
  writeFileSync(at('note.txt').path, '一行目\nsecond line\n');
  writeFileSync(at('sound.wav').path, 'RIFF');
  await picture().toFile(at('picture.png').path);
  const entry = published('filesystem', folder);
  const site = await startGateway({ files: { ...entry, trusted: true } });
  const answers = await compare(site, 'files', entry, [
    ['read_text_file', at('note.txt')],
    ['read_media_file', at('picture.png')],
    ['read_media_file', at('sound.wav')],
    ['list_directory', at('.')],
    ['read_text_file', at('missing.txt')],
  ]);
  expect(typesIn(answers)).toEqual(new Set(['text', 'image', 'audio']));
  expect(answers.filter(({ isError }) => isError)).toEqual([answers.at(-1)]);

  const { chief } = site;
  const wanted = await chief.hold('files__write_file', { ...at('wanted.txt'), content: '承認済み' });
  const unwanted = await chief.hold('files__write_file', { ...at('unwanted.txt'), content: 'No.' });
  await chief.reject(unwanted);
  expect(existsSync(at('wanted.txt').path)).toBe(false);
  await chief.approve(wanted);
  expect(await chief.read(wanted, 50)).toMatchObject({ outcome: 'succeeded' });
  expect(readFileSync(at('wanted.txt').path, 'utf8')).toBe('承認済み');
  expect(await chief.read(unwanted)).toMatchObject({ state: 'rejected' });
  expect(existsSync(at('unwanted.txt').path)).toBe(false);
});

test('server-memory stores an entity only on approval, and then reads the same through the gateway', async () => {
  const entry = { ...published('memory'), env: { MEMORY_FILE_PATH: join(scratchFolder(), 'memory.jsonl') } };
  const site = await startGateway({ memory: { ...entry, trusted: true } });
  const { chief } = site;
  const entities = [{ name: 'Aoki', entityType: 'person', observations: ['Writes Go'] }];
  const request = await chief.hold('memory__create_entities', { entities });
  expect((await chief.use('memory__read_graph')).structuredContent.entities).toEqual([]);
  await chief.approve(request);
  expect((await chief.read(request, 50)).result.structuredContent).toEqual({ entities });

  const answers = await compare(site, 'memory', entry, [
    ['read_graph', {}],
    ['search_nodes', { query: 'Go' }],
  ]);
  for (const { name, structuredContent } of answers) expect(structuredContent.entities, name).toEqual(entities);
});
