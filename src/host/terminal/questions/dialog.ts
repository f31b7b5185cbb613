import { revealInvisibles } from '../../../base/invisible.ts';
import { fold, shorten } from '../../../base/text.ts';
import type { Keyboard } from '../keyboard.ts';
import { paint } from '../style.ts';
import { wrap } from './wrap.ts';

/** For the choices and the answer. */
const ROWS_KEPT_FREE = 4;

/** Someone else's text inside a question, with nothing hidden and nothing that moves the cursor. */
export function shown(text: string): string {
  return revealInvisibles(text.replaceAll('\r\n', '\n')).replaceAll('\r', '<U+000D>');
}

/** A name, which has no business starting a new line. */
export function shownName(text: string): string {
  return shown(text).replaceAll('\n', '<U+000A>');
}

/** One question, from its title to its answer. Every line of its body starts with a bar, so none can pose as Ringi's. */
export class Dialog {
  readonly #keyboard: Keyboard;
  readonly #signal: AbortSignal | undefined;
  #title = '';
  /** Written since the last choice. */
  #rows = 0;

  constructor(keyboard: Keyboard, signal: AbortSignal | undefined) {
    this.#keyboard = keyboard;
    this.#signal = signal;
  }

  title(text: string): void {
    this.#title = text;
    process.stderr.write('\n');
    this.#write('?', paint('bold', text));
  }

  body(text: string): void {
    for (const line of text.split('\n')) this.#write('│', line);
  }

  /** Left for the terminal to wrap, so that it can be copied. It has no spaces with which to pose as anything. */
  link({ href }: URL): void {
    process.stderr.write(`${paint('yellow', '│')} ${paint('underline', href)}\n`);
    this.#rows += Math.ceil(href.length / (process.stderr.columns || 80));
  }

  /** Ringi's own words, which a body's can't be mistaken for. */
  caution(text: string): void {
    this.#write('!', paint('yellow', text));
  }

  async text(label: string, isSecret = false): Promise<string> {
    return (await this.#keyboard.line(`  ${label}: `, { signal: this.#signal, isSecret })).trim();
  }

  /** No answer is the default: Enter alone asks again. */
  async choose<Key extends string>(choices: Partial<Record<Key, string | false>>): Promise<Key> {
    if (this.#rows > (process.stderr.rows || 24) - ROWS_KEPT_FREE)
      this.caution(`Scroll up to read all of this question: ${shorten(this.#title, 200)}`);
    this.#rows = 0;
    const offered = Object.entries(choices).filter((choice): choice is [Key, string] => !!choice[1]);
    process.stderr.write(`  ${offered.map(([key, label]) => `${paint('bold', `[${key}]`)} ${label}`).join('   ')}\n`);
    for (;;) {
      // Folded, since a Japanese input method types a full-width ｙ.
      const answer = fold(await this.text(offered.map(([key]) => key).join('/'))).replace(/^(y)es$|^(n)o$/, '$1$2');
      const chosen = offered.find(([key]) => key === answer);
      if (chosen) return chosen[0];
    }
  }

  async confirm(yes: string): Promise<boolean> {
    return (await this.choose({ y: yes, n: 'no' })) === 'y';
  }

  /** A row that the terminal wrapped would start with no sign, and padding could make it pass for a line of Ringi's. */
  #write(sign: string, line: string): void {
    const rows = wrap(line, (process.stderr.columns || 80) - 3);
    process.stderr.write(`${paint('yellow', sign)} ${rows.join(`\n${paint('yellow', '┆')} `)}\n`);
    this.#rows += rows.length;
  }
}
