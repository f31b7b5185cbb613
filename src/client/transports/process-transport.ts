import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { type JSONRPCMessage, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { shorten } from '../../base/text.ts';
import { pollUntil } from '../../base/waiting.ts';
import type { ServerConfig } from '../config/server.ts';
import { isObject, parseJson } from '../json.ts';
import { brokenAnswerIn } from '../messages/broken-json.ts';
import type { MessageReader } from '../messages/reader.ts';
import { MAX_MESSAGE_SIZE, OVER_THE_LIMIT } from './message-size.ts';
import { killGroup, signalGroup, spawnGroup } from './process-group.ts';

const STDERR_KEPT = 4000;
const STRAY_LINES_KEPT = 5;
/** After its stdin closes, and again after SIGTERM. The SDK's transport gives the same. */
const EXIT_GRACE_MS = 2000;
/** A line that resembles an answer is either a faulty answer, or a log of the real one that follows within this time. */
const WAIT_FOR_REAL_ANSWER_MS = 2000;
const MESSAGE_FIELDS = new Set(['jsonrpc', 'id', 'method', 'params', 'result', 'error']);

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
  readonly #reader: MessageReader;
  #child: ChildProcess | undefined;
  #line = '';
  #hasSentMessage = false;
  #closing: Promise<void> | undefined;

  constructor(config: ServerConfig, reader: MessageReader) {
    this.#config = config;
    this.#reader = reader;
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
    this.#reader.noteSent(message);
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
    // It gets time to save its work before it is sent a signal, unless it never got as far as answering.
    if (this.#hasSentMessage) await waitUntil(() => !child.pid || child.exitCode !== null || child.signalCode !== null);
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
    if (this.#line.length > MAX_MESSAGE_SIZE) {
      this.#line = '';
      this.exitReason = `sent a message ${OVER_THE_LIMIT}, and was stopped`;
      void this.close();
    }
  }

  #deliver(line: string): void {
    // This also drops the byte order mark with which .NET may start.
    const text = line.trim();
    const value = text.startsWith('{') ? parseJson(text) : undefined;
    const fields = isObject(value) ? value : {};
    const namesProtocol = Boolean(fields.jsonrpc);
    const hasForeignFields = Object.keys(fields).some((key) => !MESSAGE_FIELDS.has(key) && fields[key] !== null);
    const message = namesProtocol && !hasForeignFields ? this.#reader.read(fields) : undefined;
    if (message) {
      this.#hasSentMessage = true;
      this.onmessage?.(message);
      return;
    }
    if (text && this.strayLines.length < STRAY_LINES_KEPT) this.strayLines.push(shorten(text, 200));

    const isLikeAnswer =
      !fields.method && Boolean(fields.result || fields.error) && (namesProtocol || !hasForeignFields);
    if (isLikeAnswer) void this.#failUnlessAnswered(fields.id, () => this.#reader.read(fields));
    if (!value) void this.#failUnlessAnswered(brokenAnswerIn(text)?.id, () => this.#reader.readBroken(text));
  }

  /** A line that may be a log is never taken as the result. If no answer follows, the request fails for its fault. */
  async #failUnlessAnswered(id: unknown, refusal: () => JSONRPCMessage | undefined): Promise<void> {
    if (!this.#reader.requestOf(id)) return;
    await setTimeout(WAIT_FOR_REAL_ANSWER_MS, undefined, { ref: false });
    const message = refusal();
    if (message) this.onmessage?.(message);
  }
}

function waitUntil(isDone: () => boolean): Promise<boolean> {
  return pollUntil(async () => isDone(), Boolean, { ms: EXIT_GRACE_MS, everyMs: 5 });
}
