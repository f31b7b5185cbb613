import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const RINGI = 'dist/cli/main.js';
export const scratch = mkdtempSync(join(tmpdir(), 'ringi-bench-'));

const env = { PATH: process.env.PATH, HOME: scratch };
const running = new Set();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true });
});

/** Starts a server that prints its address, unless that is given. Its log goes to a file, as it would in use. */
export async function start(args, address) {
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', openSync(join(scratch, 'log'), 'w')] });
  running.add(child);
  const exit = once(child, 'exit');
  const [output] = address ? [address] : await Promise.race([once(child.stdout, 'data'), exit]);
  const origin = /http:\S+/.exec(output)?.[0];
  if (!origin) throw new Error(`${args[0]} did not start: ${readFileSync(join(scratch, 'log'))}`);
  child.stdout.resume();
  return { origin, pid: child.pid, stop: () => child.kill() && exit };
}

export function serve(blog) {
  return start([RINGI, 'serve', '--port', '0', '--rate-limit', '1000000000', ...blog.flags]);
}

/** The milliseconds that a whole process takes. It has to succeed, and to print what is expected. */
export async function timed(args, expected = '') {
  const began = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const [output, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
  if (code !== 0 || !output.join('').includes(expected)) throw new Error(`${args.join(' ')} failed`);
  return performance.now() - began;
}

function statOf(pid) {
  return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').map(Number);
}

export function childrenOf(pid) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
}

/** Of all its threads, and of its children whether they run or have ended. A tick is 10 ms. */
export function cpuMs(pid) {
  const own =
    statOf(pid)
      .slice(11, 15)
      .reduce((sum, ticks) => sum + ticks) * 10;
  try {
    return childrenOf(pid).reduce((sum, child) => sum + cpuMs(child), own);
  } catch (error) {
    // A child has just ended, and its time has moved to its parent.
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return cpuMs(pid);
    throw error;
  }
}

export function residentMib(pid) {
  return /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
}
