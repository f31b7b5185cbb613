import { openSync } from 'node:fs';
import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { ReadStream } from 'node:tty';

const BRACKETED_PASTE = { on: '\u001B[?2004h', off: '\u001B[?2004l' };
/** Long enough for keys that were pressed before a question to be read, and dropped. */
const SETTLE_MS = 30;

export interface LineOptions {
  signal?: AbortSignal;
  isSecret?: boolean;
  history?: string[];
  /** Returns the candidates for the last word. */
  complete?(word: string): Promise<string[]>;
}

export class EndOfInput extends Error {}

/** The terminal's keys, also when standard input is a pipe. Keys pressed before a question don't answer it. */
export class Keyboard {
  readonly #input: ReadStream;
  readonly #interrupt: () => void;
  readonly #pastedHistory = new Set<string>();
  #isAsking = false;
  #isPasting = false;
  #hasPasted = false;

  /** Returns undefined where no person would see a question. */
  static open(interrupt: () => void): Keyboard | undefined {
    if (!process.stderr.isTTY) return undefined;
    if (process.stdin.isTTY) return new Keyboard(process.stdin, interrupt);
    try {
      return new Keyboard(
        new ReadStream(openSync(process.platform === 'win32' ? 'CONIN$' : '/dev/tty', 'r+')),
        interrupt,
      );
    } catch {
      return undefined;
    }
  }

  private constructor(input: ReadStream, interrupt: () => void) {
    this.#input = input;
    this.#interrupt = interrupt;
  }

  /** Holds the terminal between questions too, so that Ctrl-C comes here and not to a wrapper such as npx. */
  capture(): void {
    this.#listen();
    this.#input.setRawMode(true).resume();
  }

  close(): void {
    if (this.#input.isRaw) this.#input.setRawMode(false);
    this.#input.pause().unref();
  }

  /** Whether the last line has text that was pasted, now or before it went into the history. */
  get hasPasted(): boolean {
    return this.#hasPasted;
  }

  /** A paste keeps its line breaks, and a line that ends in a backslash is continued. */
  async line(prompt: string, { signal, isSecret, history, complete }: LineOptions = {}): Promise<string> {
    const wasCaptured = this.#input.isRaw;
    this.capture();
    if (!history) await setTimeout(SETTLE_MS);
    signal?.throwIfAborted();

    process.stderr.write(BRACKETED_PASTE.on + (isSecret ? prompt : ''));
    const reader = createInterface({
      input: this.#input,
      output: isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr,
      terminal: true,
      prompt,
      history,
      historySize: history ? 500 : 0,
      completer:
        complete &&
        ((text: string, done: (error: null, result: [string[], string]) => void) => {
          const word = /\S*$/.exec(text)?.[0] ?? '';
          complete(word).then(
            (all) => done(null, [all.filter((candidate) => candidate.startsWith(word)), word]),
            () => done(null, [[], word]),
          );
        }),
    });
    this.#isAsking = true;
    this.#hasPasted = false;
    const noticeRecalledPaste = (): void => {
      this.#hasPasted ||= this.#pastedHistory.has(reader.line);
    };
    // Ahead of readline's listener, so that it sees a recalled line before the key changes it.
    this.#input.prependListener('keypress', noticeRecalledPaste);
    const finished = new AbortController();
    try {
      return await new Promise<string>((resolve, reject) => {
        const lines: string[] = [];
        const leave = (reason: unknown): void => {
          process.stderr.write('\n');
          reject(reason);
        };
        reader.on('line', (text) => {
          if (history && text && this.#hasPasted) this.#pastedHistory.add(text);
          const isContinued = !this.#isPasting && !!history && text.endsWith('\\');
          lines.push(isContinued ? text.slice(0, -1) : text);
          if (!this.#isPasting && !isContinued) return resolve(lines.join('\n'));
          reader.setPrompt('  ');
          reader.prompt();
        });
        reader.on('SIGINT', () => {
          if (!history || !(reader.line || lines.length)) return this.#interrupt();
          // At the main prompt, the first Ctrl-C only drops what was typed.
          process.stderr.write('\n');
          resolve('');
        });
        reader.on('close', () => finished.signal.aborted || leave(new EndOfInput()));
        signal?.addEventListener('abort', () => leave(signal.reason), { signal: finished.signal });
        reader.prompt();
      });
    } finally {
      finished.abort();
      this.#input.off('keypress', noticeRecalledPaste);
      reader.close();
      this.#isAsking = false;
      process.stderr.write(BRACKETED_PASTE.off + (isSecret ? '\n' : ''));
      if (wasCaptured) this.capture();
    }
  }

  #listen(): void {
    if (this.#input.listenerCount('keypress')) return;
    emitKeypressEvents(this.#input);
    this.#input.on('keypress', (_text, key: Key) => {
      if (key.name?.startsWith('paste-')) this.#isPasting = key.name === 'paste-start';
      this.#hasPasted ||= this.#isPasting;
      if (!this.#isAsking && key.ctrl && key.name === 'c') this.#interrupt();
    });
  }
}
