import { fold, formatCount } from '../../../base/text.ts';
import type { Keyboard } from '../keyboard.ts';
import { paint } from '../style.ts';
import { type Piece, type Row, wrap } from './wrap.ts';

/** A row's sign, which Japanese terminals may draw two columns wide, and a space. */
const SIGN_COLUMNS = 3;

export function windowSize(): { columns: number; rows: number } {
  return { columns: process.stderr.columns || 80, rows: process.stderr.rows || 24 };
}

/** We wrap lines ourselves. A row that the terminal wrapped would have no sign, and could imitate our own. */
export function rowsOf(pieces: Iterable<Piece>): Generator<Row> {
  return wrap(pieces, () => windowSize().columns - SIGN_COLUMNS);
}

export function withSign(sign: string, { text, isContinued }: Row): string {
  return `${paint('yellow', isContinued ? '┆' : sign)} ${text}`;
}

export function progressOf(offset: number, length: number): string {
  return `${Math.floor((100 * offset) / length)}% of ${formatCount(length)} characters`;
}

/** An answer as a key. It is folded, since a Japanese input method types a full-width ｙ. */
export function keyOf(answer: string): string {
  return fold(answer)
    .trim()
    .replace(/^(y)es$|^(n)o$/, '$1$2');
}

/** Writes rows, and knows when one more would push an unread one out of the window. */
export class Pager {
  readonly #keyboard: Keyboard;
  readonly #signal: AbortSignal | undefined;
  /** How many rows were written since the user last answered. */
  #unread = 0;

  constructor(keyboard: Keyboard, signal: AbortSignal | undefined) {
    this.#keyboard = keyboard;
    this.#signal = signal;
  }

  /** Whether that many more rows fit. Anything does on an empty page, or it could never be shown. */
  hasRoomFor(rows: number): boolean {
    return this.#unread === 0 || this.#unread + rows <= windowSize().rows;
  }

  /** Whether that many more rows fit, with a pause under them. Its prompt is up to 80 columns wide. */
  hasRoomBeforePause(rows: number): boolean {
    return this.hasRoomFor(rows + Math.ceil(80 / windowSize().columns));
  }

  write(text: string, rows = 1): void {
    process.stderr.write(`${text}\n`);
    this.#unread += rows;
  }

  async ask(prompt: string, isSecret = false): Promise<string> {
    const answer = await this.#keyboard.line(`  ${prompt}: `, { signal: this.#signal, isSecret });
    this.#unread = 0;
    return answer.trim();
  }
}
