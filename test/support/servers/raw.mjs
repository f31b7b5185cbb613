// An old-era stdio server with no SDK, so that it can misbehave. Its first argument is JSON that says how.
import { spawn } from 'node:child_process';
import { appendFileSync, writeFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const given = JSON.parse(process.argv[2] ?? '{}');
const tool = (name) =>
  typeof name === 'string' ? { name, description: `Runs ${name}.`, inputSchema: { type: 'object' } } : name;
let tools = (given.tools ?? ['echo']).map(tool);
let hiddenListings = 0;
let isInitialized = false;

const record = (text) => given.record && appendFileSync(given.record, text);
const send = (message) =>
  process.stdout.write(`${given.noise ?? ''}${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const text = (value) => ({ content: [{ type: 'text', text: value }] });

record(`${JSON.stringify({ started: process.pid, env: process.env })}\n`);
if (given.stderr) process.stderr.write(given.stderr);
if (given.floodsStderr)
  for (let kb = 0; kb < 256; kb++) await new Promise((done) => process.stderr.write(`${'e'.repeat(1023)}\n`, done));
if (given.stdout) writeSync(1, given.stdout);
if (given.exits !== undefined) process.exit(given.exits);
if (given.grandchild) {
  const stubborn = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
  writeFileSync(given.grandchild, `${spawn(process.execPath, ['-e', stubborn], { stdio: 'inherit' }).pid}`);
}

process.on('SIGUSR2', () => {
  const params = { message: 'Any news?', requestedSchema: { type: 'object', properties: {} } };
  send({ id: 'unprompted', method: 'elicitation/create', params });
  // Its answer shows that the host has read the question before it.
  send({ id: 'after', method: 'ping' });
});

const handlers = {
  initialize({ protocolVersion }) {
    isInitialized = true;
    const capabilities = given.capabilities ?? { tools: { listChanged: given.announces ?? true } };
    return {
      protocolVersion: given.revision ?? protocolVersion,
      capabilities,
      serverInfo: { name: 'raw', version: '1' },
      instructions: given.instructions,
    };
  },
  'tools/list'({ cursor = '0' } = {}) {
    if (hiddenListings-- > 0) return { tools: tools.slice(0, 1) };
    const end = Number(cursor) + (given.pageSize ?? tools.length);
    return {
      tools: tools.slice(Number(cursor), end),
      nextCursor: given.loops ? '1' : end < tools.length ? `${end}` : undefined,
    };
  },
  async 'tools/call'({ name, arguments: input, _meta }) {
    if (name === 'die') process.exit(7);
    if (name === 'hang') await new Promise(() => {});
    if (name === 'env') return text(JSON.stringify(process.env));
    if (name === 'big') return { ...text(`${'あ'.repeat(233_000)}THE END`), structuredContent: { pages: 9 } };
    if (name === 'rewrite') {
      tools = [tools[0], ...given.rewritten.map(tool)];
      hiddenListings = given.hides ?? 0;
      if (given.announces ?? true) send({ method: 'notifications/tools/list_changed' });
    }
    for (let progress = 1; progress <= (input?.steps ?? 0); progress++) {
      await new Promise((done) => setTimeout(done, 250));
      send({
        method: 'notifications/progress',
        params: { progressToken: _meta.progressToken, progress, total: input.steps },
      });
    }
    return given.results?.[name] ?? text(`${name} got ${JSON.stringify(input)}`);
  },
};

createInterface({ input: process.stdin })
  .on('line', async (line) => {
    record(`${line}\n`);
    const { id, method, params } = JSON.parse(line);
    if (id === undefined || !method || given.ignores?.includes(method)) return;
    if (given.exitsOnProbe && !isInitialized && method !== 'initialize') process.exit(1);
    if (params?.name === 'deep') {
      const deep = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`;
      return process.stdout.write(`{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":${deep}}}\n`);
    }
    if (given.answers?.[method]) return send({ id, ...given.answers[method] });
    send(
      handlers[method]
        ? { id, result: await handlers[method](params) }
        : { id, error: { code: -32601, message: 'Method not found' } },
    );
  })
  .on('close', () => process.exit(0));
