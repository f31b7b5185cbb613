import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from './needs.ts';

export const RINGI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts a program in an environment that holds only what the test gives it. */
function start(command, args, { env, cwd = scratchFolder(), input = '' } = {}) {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  const finished = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await finished;
  });
  return { child, output, finished };
}

export function startNode(args, options) {
  return start(process.execPath, args, options);
}

/** The checkout's build, unless `installed` is the path of an installed command. */
function startRingi(args, options) {
  return options?.installed ? start(options.installed, args, options) : startNode([RINGI, ...args], options);
}

export function locationFlags({ data, database }) {
  return database ? ['--database', database] : ['--data', data];
}

export function ringi(args, options) {
  return startRingi(args, options).finished;
}

export async function ringiServe(args = [], options = {}) {
  const started = startRingi(['serve', '--port', '0', ...args], options);
  await expect.poll(() => started.output.stdout + started.output.stderr).toContain('/admin');
  const [origin, link] = started.output.stdout.match(/https?:\S+/g);
  return { ...started, origin, link };
}
