import stringWidth from 'string-width';
import { shorten } from '../../../base/text.ts';
import type { Keyboard } from '../keyboard.ts';
import { paint } from '../style.ts';
import { keyOf, Pager, progressOf, rowsOf, windowSize, withSign } from './pager.ts';
import { type Piece, visiblePieces } from './wrap.ts';

/** The user said no before the question's last page. */
export class Declined extends Error {}

/** The label of each key. A key with no label is not offered. */
export type Choices<Key extends string> = Partial<Record<Key, string | false>>;

interface Passage {
  sign: '?' | '│' | '!';
  pieces: Iterable<Piece>;
  /** The length of a passage that may be long, and that the reader may skip. */
  length?: number;
}

/**
 * One question, from its title to its answer. Each line of its body starts with a bar, so none can pose as ours.
 * Nothing is written until an answer is needed, and then a page at a time.
 */
export class Dialog {
  readonly #pager: Pager;
  #title = '';
  #waiting: (Passage | URL)[] = [];
  #wasPaged = false;
  #wasSkipped = false;

  constructor(keyboard: Keyboard, signal: AbortSignal | undefined) {
    this.#pager = new Pager(keyboard, signal);
  }

  title(text: string): void {
    this.#title = text;
    process.stderr.write('\n');
    this.#add('?', paint('bold', text));
  }

  /** Takes text that is already escaped. */
  body(text: string): void {
    this.#add('│', text);
  }

  /** A part of the body that may be long. Its pieces are made only as they are read. */
  longBody(pieces: Iterable<Piece>, length: number): void {
    this.#waiting.push({ sign: '│', pieces, length });
  }

  /** Takes untrusted text of any length. */
  quote(text: string, label = ''): void {
    function* pieces(): Generator<Piece> {
      yield { text: label, length: 0 };
      yield* visiblePieces(text);
    }
    this.longBody(pieces(), text.length);
  }

  /** The terminal wraps it, so that it can be copied whole. A URL has no spaces, so it can't imitate our lines. */
  link(url: URL): void {
    if (heightOf(url.href) < windowSize().rows - 2) this.#waiting.push(url);
    else this.quote(url.href);
  }

  /** A warning from Ringi. It starts with `!`, which no line of a body does. */
  caution(text: string): void {
    for (const line of fillLines(text.split(' '), ' ')) this.#add('!', paint('yellow', line));
  }

  async text(label: string, isSecret = false): Promise<string> {
    await this.#show(heightOf(label));
    return this.#pager.ask(label, isSecret);
  }

  /** Each group starts a new line. There is no default answer: Enter alone asks again. */
  async choose<Key extends string>(...groups: Choices<Key | 'n'>[]): Promise<Key | 'n'> {
    const offered = groups.map((group) => Object.entries(group).filter((pair): pair is [Key, string] => !!pair[1]));
    const keys = offered.flat().map(([key]) => key);
    const lines = offered
      .map((group) => group.map(([key, label]) => `${paint('bold', `[${key}]`)} ${label}`))
      .flatMap((choices) => fillLines(choices, '   '));
    try {
      await this.#show([...lines, keys.join('/')].reduce((rows, line) => rows + heightOf(line), 0));
    } catch (error) {
      if (error instanceof Declined) return 'n';
      throw error;
    }
    for (const line of lines) this.#pager.write(`  ${line}`);
    for (;;) {
      const answer = keyOf(await this.#pager.ask(keys.join('/')));
      const chosen = keys.find((key) => key === answer);
      if (chosen) return chosen;
    }
  }

  async confirm(yes: string): Promise<boolean> {
    return (await this.choose({ y: yes, n: 'no' })) === 'y';
  }

  #add(sign: Passage['sign'], text: string): void {
    this.#waiting.push({ sign, pieces: [{ text, length: text.length }] });
  }

  /** Writes what is waiting, and leaves that many rows free under it. */
  async #show(rowsBelow: number): Promise<void> {
    [this.#wasPaged, this.#wasSkipped] = [false, false];
    await this.#writeWaiting();
    if (this.#wasSkipped) this.caution('You skipped some of this question.');
    await this.#writeWaiting();
    if (!this.#wasPaged && this.#pager.hasRoomFor(rowsBelow)) return;

    // The title is out of sight by now.
    const title = [...rowsOf([{ text: paint('bold', shorten(this.#title, 200)), length: 0 }])];
    if (!this.#pager.hasRoomFor(title.length + rowsBelow)) await this.#pause();
    for (const row of title) this.#pager.write(withSign('?', row));
  }

  async #writeWaiting(): Promise<void> {
    for (const part of this.#waiting.splice(0)) {
      if (part instanceof URL) await this.#writeLink(part);
      else await this.#writePassage(part);
    }
  }

  async #writeLink({ href }: URL): Promise<void> {
    if (!this.#pager.hasRoomBeforePause(heightOf(href))) await this.#pause();
    this.#pager.write(`${paint('yellow', '│')} ${paint('underline', href)}`, heightOf(href));
  }

  async #writePassage({ sign, pieces, length }: Passage): Promise<void> {
    let hasStarted = false;
    for (const row of rowsOf(pieces)) {
      if (!this.#pager.hasRoomBeforePause(1)) {
        // Only a passage whose start was shown can be skipped, so that no argument goes by unseen.
        const progress = hasStarted && length ? progressOf(row.offset, length) : undefined;
        if ((await this.#pause(progress)) === 'skip') return;
      }
      this.#pager.write(withSign(sign, row));
      hasStarted = true;
    }
  }

  /** No key here but n answers a question, so one that is pressed once too often allows nothing. */
  async #pause(progress?: string): Promise<'next' | 'skip'> {
    this.#wasPaged = true;
    const prompt = progress ? `${progress}. Enter for more, k to skip it, n for no` : 'Enter for more, n for no';
    for (;;) {
      const key = keyOf(await this.#pager.ask(prompt));
      if (key === '') return 'next';
      if (key === 'n') throw new Declined();
      if (key === 'k' && progress) {
        this.#wasSkipped = true;
        return 'skip';
      }
    }
  }
}

/** The rows that the terminal needs for one of our own lines, with its indent and a prompt's colon. */
function heightOf(line: string): number {
  return Math.ceil((widthOf(line) + 4) / windowSize().columns);
}

function widthOf(line: string): number {
  return stringWidth(line, { ambiguousIsNarrow: false });
}

/** Puts as many of the parts on each line as fit, so that none is cut in two. */
function fillLines(parts: string[], separator: string): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const joined = `${lines.at(-1)}${separator}${part}`;
    if (lines.length && heightOf(joined) === 1) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return lines;
}
