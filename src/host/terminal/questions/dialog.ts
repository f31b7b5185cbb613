import { fold, shorten } from '../../../base/text.ts';
import type { Keyboard } from '../keyboard.ts';
import { paint } from '../style.ts';
import { wrap } from './wrap.ts';

/** For the choices and the answer. */
const ROWS_KEPT_FREE = 4;

/** One question, from its title to its answer. Each line of its body starts with a bar, so none can pose as ours. */
export class Dialog {
  readonly #keyboard: Keyboard;
  readonly #signal: AbortSignal | undefined;
  #title = '';
  /** How many rows were written since the last choice. */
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

  /** The terminal wraps it, so that it can be copied whole. A URL has no spaces, so it can't imitate our lines. */
  link({ href }: URL): void {
    process.stderr.write(`${paint('yellow', '│')} ${paint('underline', href)}\n`);
    this.#rows += Math.ceil(href.length / (process.stderr.columns || 80));
  }

  /** A warning from Ringi. It starts with `!`, which no line of a body does. */
  caution(text: string): void {
    this.#write('!', paint('yellow', text));
  }

  async text(label: string, isSecret = false): Promise<string> {
    return (await this.#keyboard.line(`  ${label}: `, { signal: this.#signal, isSecret })).trim();
  }

  /** There is no default answer: Enter alone asks again. */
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

  /** We wrap lines ourselves. A row that the terminal wrapped would have no prefix, and could imitate our own. */
  #write(prefix: string, line: string): void {
    const rows = wrap(line, (process.stderr.columns || 80) - 3);
    process.stderr.write(`${paint('yellow', prefix)} ${rows.join(`\n${paint('yellow', '┆')} `)}\n`);
    this.#rows += rows.length;
  }
}
