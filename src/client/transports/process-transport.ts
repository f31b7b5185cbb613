import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import {
  deserializeMessage,
  type JSONRPCMessage,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { shorten } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';
import { killGroup, signalGroup, spawnGroup } from './process-group.ts';

const MAX_MESSAGE_MB = 64;
const STDERR_KEPT = 4000;
const STRAY_LINES_KEPT = 5;
const EXIT_GRACE_MS = 1000;

/**
 * Stdio to a server in a process group of its own. The SDK's transport ends only the child itself, which leaves a
 * server behind a wrapper such as npx running. It also drops the stray output and the exit code that explain a failure.
 */
export class ProcessTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;

  /** The end of the server's stderr. The SDK recognizes a stdio transport by the names `stderr` and `pid`. */
  stderr = '';
  pid: number | undefined;
  /** The first lines on stdout that were not messages. */
  readonly strayLines: string[] = [];
  /** How the server ended, if it did so by itself. */
  exitReason: string | undefined;

  readonly #config: ServerConfig;
  #child: ChildProcess | undefined;
  #line = '';
  #hasRunTool = false;
  #closing: Promise<void> | undefined;

  constructor(config: ServerConfig) {
    this.#config = config;
  }

  async start(): Promise<void> {
    const child = spawnGroup(this.#config);
    this.#child = child;
    this.pid = child.pid;
    // Writing to a server that has died fails. Its exit is reported instead, since that says why.
    child.stdin?.on('error', () => {});
    child.stdout?.setEncoding('utf8').on('data', (text: string) => this.#read(text));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
    });
    child.once('exit', async (code, signal) => {
      if (!this.#closing) this.exitReason = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      // Its last output may still be in the pipes. The wait is limited, since a grandchild can keep them open.
      await Promise.race([once(child, 'close'), setTimeout(200, undefined, { ref: false })]);
      await this.close();
    });
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#hasRunTool ||= 'method' in message && message.method === 'tools/call';
    const stdin = this.#child?.stdin;
    // Messages that are sent together reach the server in one write.
    stdin?.cork();
    stdin?.write(serializeMessage(message));
    process.nextTick(() => stdin?.uncork());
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
    // A server that has run a tool gets time to save its work and exit before it is sent a signal.
    if (this.#hasRunTool) await waitUntil(() => !child.pid || child.exitCode !== null || child.signalCode !== null);
    if (signalGroup(child, 'SIGTERM')) await waitUntil(() => !signalGroup(child, 0));
    killGroup(child);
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
      this.exitReason = `sent a message over the limit of ${MAX_MESSAGE_MB} MB, and was stopped`;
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
