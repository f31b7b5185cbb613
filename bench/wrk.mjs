import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cpuOf, inTurns, reportRatio } from './measure.mjs';
import { scratch } from './processes.mjs';

/** Lua reads JSON's strings, if they have no \u escape. */
const luaString = JSON.stringify;

function luaRequest({ method = 'GET', path, headers, body }) {
  const fields = Object.entries(headers).map(([name, value]) => `[${luaString(name)}] = ${luaString(value)}`);
  return `wrk.format("${method}", ${luaString(path)}, {${fields}}, ${body ? luaString(body) : 'nil'})`;
}

function scriptFor(requests, expected) {
  const inOrder = `
    local turn = 0
    function request() turn = turn + 1; return requests[turn % #requests + 1] end`;
  const checking = `
    function response(_, _, body) assert(body:find(${luaString(expected)}, 1, true), "Wrong answer") end`;
  return `
    local requests
    function init() requests = {${requests.map(luaRequest).join(',\n')}} end
    ${inOrder}
    ${expected ? checking : ''}
    function done(summary)
      local failed = summary.errors.connect + summary.errors.read + summary.errors.write + summary.errors.status + summary.errors.timeout
      print(string.format('{"count":%d,"bytes":%d,"microseconds":%d,"failed":%d}', summary.requests, summary.bytes, summary.duration, failed))
    end`;
}

/** Every answer has to hold the text `expected`. Pages are only checked for `minBytes`, since reading them would slow wrk. */
async function runWrk({ origin, pids }, { requests, expected, minBytes = 0 }) {
  const script = join(scratch, 'requests.lua');
  writeFileSync(script, scriptFor(requests, expected));
  const before = cpuOf(pids);
  const { stdout } = await promisify(execFile)('wrk', ['-t1', '-c16', '-d1s', '-s', script, origin], {
    env: { PATH: process.env.PATH },
  });
  const cpuMs = cpuOf(pids) - before;
  const { count, bytes, microseconds, failed } = JSON.parse(stdout.slice(stdout.indexOf('{')));
  if (failed || bytes / count < minBytes) throw new Error(`${origin} gave wrong answers:\n${stdout}`);
  return { cpu: (cpuMs * 1000) / count, rate: (count * 1e6) / microseconds };
}

/** Prints both ratios so that lower is better: our CPU time to the baseline's, and the baseline's rate to ours. */
export async function compareUnderWrk(name, turns, load, ours, baseline) {
  const pairs = await inTurns(
    turns,
    () => runWrk(ours, load),
    () => runWrk(baseline, load),
  );
  const times = pairs.map(([one, other]) => [one.cpu, other.cpu]);
  const rates = pairs.map(([one, other]) => [other.rate, one.rate]);
  reportRatio(name, 'µs of CPU', times);
  reportRatio("  The baseline's requests a second, to Ringi's", 'a second', rates);
}
