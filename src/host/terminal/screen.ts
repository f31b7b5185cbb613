import pLimit from 'p-limit';
import stringWidth from 'string-width';
import { printable } from '../../base/invisible.ts';
import { oneLine } from '../../base/text.ts';
import { paint } from './style.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\u001B[2K';

/** As much of the text, on one line and escaped, as fits into that many columns. */
export function truncate(text: string, columns: number): string {
  let fitted = '';
  for (const character of printable(oneLine(text.slice(0, 4 * columns)))) {
    if (stringWidth(fitted + character) >= columns) return `${fitted}…`;
    fitted += character;
  }
  return fitted;
}

/** Whole lines, with one line of status under them. It writes what it is given: callers escape untrusted text first. */
export class Screen {
  #status = '';
  #frame = 0;
  #timer: NodeJS.Timeout | undefined;
  /** Output that is delayed while a question is open, since it would push the question out of sight. */
  #held: (() => void)[] | undefined;
  readonly #oneAtATime = pLimit(1);

  get columns(): number {
    return process.stderr.columns || 100;
  }

  note(text: string): void {
    this.#write(process.stderr, text);
  }

  answer(text: string): void {
    this.#write(process.stdout, text);
  }

  status(text: string): void {
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    if (!text) this.#erase();
    this.#status = text;
    this.#timer ??= setInterval(() => this.#draw(), 100).unref();
  }

  /** One question at a time, chat's own prompt included: two that were open would both get every key. */
  hold<Result>(question: () => Promise<Result>): Promise<Result> {
    return this.#oneAtATime(async () => {
      this.#erase();
      const held: (() => void)[] = [];
      this.#held = held;
      try {
        return await question();
      } finally {
        this.#held = undefined;
        for (const write of held) write();
      }
    });
  }

  #write(stream: NodeJS.WriteStream, text: string): void {
    if (this.#held) return void this.#held.push(() => this.#write(stream, text));
    this.#erase();
    stream.write(`${text}\n`);
  }

  #erase(): void {
    if (this.#status && !this.#held) process.stderr.write(CLEAR_LINE);
  }

  #draw(): void {
    if (!this.#status || this.#held) return;
    const spinner = SPINNER[this.#frame++ % SPINNER.length];
    // Short of the edge, since terminals disagree on the width of some characters, and a wrapped line can't be erased.
    process.stderr.write(
      CLEAR_LINE + paint('dim', `${spinner} ${truncate(this.#status, Math.floor(this.columns * 0.8))}`),
    );
  }
}
