import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import {
  deserializeMessage,
  type JSONRPCMessage,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { shorten } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';

const MAX_MESSAGE_MB = 64;
const STDERR_KEPT = 4000;
const STRAY_LINES_KEPT = 5;
const EXIT_GRACE_MS = 1000;
const LOCALE_VARIABLES = ['LANG', 'LC_ALL', 'TZ', 'TMPDIR'];

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) signalGroup(child, 'SIGKILL');
});

/** Gives whether any process of the group was still there. */
function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  if (!pid) return false;
  if (process.platform === 'win32')
    return !!signal && spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f']).status === 0;
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

/**
 * Stdio to a server in a process group of its own. The SDK's transport ends only the child itself, which leaves a
 * wrapper's server running, and it drops the stray output and the exit code that explain a failure.
 */
export class ProcessTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;

  /** The end of what the server wrote there. The SDK also knows a stdio transport by `stderr` and `pid`. */
  stderr = '';
  pid: number | undefined;
  /** The first lines on stdout that were not messages. */
  readonly strayLines: string[] = [];
  /** How the server ended, if it did so by itself. */
  ending: string | undefined;

  readonly #config: ServerConfig;
  #child: ChildProcess | undefined;
  #line = '';
  #wasCalled = false;
  #closing: Promise<void> | undefined;

  constructor(config: ServerConfig) {
    this.#config = config;
  }

  async start(): Promise<void> {
    const { target, args, cwd, env } = this.#config;
    const locale = Object.entries(process.env).filter(([name]) => LOCALE_VARIABLES.includes(name));
    const child = spawn(target, args, {
      cwd,
      env: { ...getDefaultEnvironment(), ...Object.fromEntries(locale), ...env },
      // Its own session also keeps the terminal, and the user's Ctrl-C, away from it.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.#child = child;
    this.pid = child.pid;
    running.add(child);
    // A write to a server that has died fails; its exit tells why.
    child.stdin?.on('error', () => {});
    child.stdout?.setEncoding('utf8').on('data', (text: string) => this.#read(text));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
    });
    child.once('exit', async (code, signal) => {
      if (!this.#closing) this.ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      // Its last words may still be in the pipes, which a grandchild can hold open for good.
      await Promise.race([once(child, 'close'), setTimeout(200, undefined, { ref: false })]);
      await this.close();
    });
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#wasCalled ||= 'method' in message && message.method === 'tools/call';
    this.#child?.stdin?.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop().finally(() => this.onclose?.());
    return this.#closing;
  }

  async #stop(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    if (this.#line) this.#deliver(this.#line);
    child.stdin?.end();
    // One that has run no tool has no work to save before it is asked by signal.
    if (this.#wasCalled) await waitUntil(() => !child.pid || child.exitCode !== null || child.signalCode !== null);
    if (signalGroup(child, 'SIGTERM')) await waitUntil(() => !signalGroup(child, 0));
    signalGroup(child, 'SIGKILL');
    running.delete(child);
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  #read(text: string): void {
    const parts = text.split('\n');
    const unfinished = parts.pop() ?? '';
    for (const part of parts) {
      const line = this.#line + part;
      this.#line = '';
      this.#deliver(line);
    }
    this.#line += unfinished;
    if (this.#line.length > MAX_MESSAGE_MB * 2 ** 20) {
      this.#line = '';
      this.ending = `sent a message over the limit of ${MAX_MESSAGE_MB} MB, and was stopped`;
      void this.close();
    }
  }

  #deliver(line: string): void {
    // A log line that lacks its line break ends up in front of the next message.
    const start = line.search(/\{\s*"/);
    let message: JSONRPCMessage | undefined;
    try {
      if (start >= 0) message = deserializeMessage(line.slice(start));
    } catch {
      // Not a message, so the whole line is stray.
    }
    const stray = (message ? line.slice(0, start) : line).trim();
    if (stray && this.strayLines.length < STRAY_LINES_KEPT) this.strayLines.push(shorten(stray, 200));
    if (message) this.onmessage?.(message);
  }
}

async function waitUntil(isDone: () => boolean): Promise<void> {
  const deadline = performance.now() + EXIT_GRACE_MS;
  while (!isDone() && performance.now() < deadline) await setTimeout(5);
}
