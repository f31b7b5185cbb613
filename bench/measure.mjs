import autocannon from 'autocannon';
import { cpuMs } from './processes.mjs';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Takes turns between the two sides, and gives each round's pair of results but those of the rounds to warm up. */
export async function inTurns({ rounds = 5, warmUps = 1 }, ours, baseline) {
  const pairs = [];
  for (let round = 0; round < warmUps + rounds; round++) pairs.push([await ours(), await baseline()]);
  return pairs.slice(warmUps);
}

/** Prints the median of the pairs' ratios. */
export function reportRatio(name, unit, pairs) {
  const ratios = pairs.map(([one, other]) => one / other);
  const [one, other] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])).toFixed(0));
  const range = `${Math.min(...ratios).toFixed(2)}–${Math.max(...ratios).toFixed(2)}`;
  report(name, `${median(ratios).toFixed(2)}×`, `${range}; ${one} against ${other} ${unit}`);
}

export async function compare(name, { unit, ...turns }, ours, baseline) {
  reportRatio(name, unit, await inTurns(turns, ours, baseline));
}

export function report(name, figure, detail) {
  console.log(`${name.padEnd(64)}${figure.padStart(9)}  (${detail})`);
}

/** PostgreSQL's processes count as the server's. */
export const pidsOf = (server, postgres) => [server.pid, ...(postgres ? [postgres.pid] : [])];

export const cpuOf = (pids) => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);

/** Microseconds of CPU in these processes for each request, when one is repeated for two seconds. `without` are children to leave out. */
export async function cpuPerRequest(pids, { origin, next, isRight, connections = 8, without = [] }) {
  const cpuNow = () => cpuOf(pids) - cpuOf(without);
  const before = cpuNow();
  const result = await autocannon({
    url: origin,
    duration: 2,
    connections,
    requests: [next],
    verifyBody: isRight,
  });
  if (result.non2xx || result.errors || result.mismatches)
    throw new Error(`${origin} gave ${result.non2xx + result.errors + result.mismatches} wrong answers`);
  return ((cpuNow() - before) * 1000) / result['2xx'];
}

/** The same for requests that differ, and may depend on those before them. */
export async function cpuOneByOne(pids, origin, next, isRight) {
  const before = cpuOf(pids);
  let count = 0;
  for (const end = performance.now() + 1500; performance.now() < end; count++) {
    const request = next();
    const body = await (await fetch(origin + request.path, request)).text();
    if (!isRight(body)) throw new Error(`Wrong answer: ${body.slice(0, 300)}`);
  }
  return ((cpuOf(pids) - before) * 1000) / count;
}

/** A request of revision 2026-07-28, or else of the `initialize` revisions. */
export function mcpRequest(token, method, params, isModern = true) {
  const prefix = 'io.modelcontextprotocol';
  const _meta = { [`${prefix}/protocolVersion`]: '2026-07-28', [`${prefix}/clientCapabilities`]: {} };
  const modern = {
    'mcp-protocol-version': '2026-07-28',
    'mcp-method': method,
    ...(params.name && { 'mcp-name': params.name }),
  };
  return {
    method: 'POST',
    path: '/api/mcp',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(isModern && modern),
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, ...(isModern && { _meta }) } }),
  };
}

export async function send(origin, request) {
  const { result, error } = await (await fetch(origin + request.path, request)).json();
  if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
  return result;
}

export const succeeded = (body) => body.includes('structuredContent');

/** Calls a tool, and gives its structured result. */
export async function callTool(origin, token, name, input) {
  return (await send(origin, mcpRequest(token, 'tools/call', { name, arguments: input }))).structuredContent;
}

/** So that a request for an article counts as a view. */
export const FROM_A_BROWSER = {
  'user-agent': 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  referer: 'https://www.example.com/',
};
