import { revealInvisibles } from '../../base/invisible.ts';
import { fold } from '../../base/text.ts';
import type { Keyboard } from './keyboard.ts';
import { paint } from './style.ts';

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

  constructor(keyboard: Keyboard, signal: AbortSignal | undefined) {
    this.#keyboard = keyboard;
    this.#signal = signal;
  }

  title(text: string): void {
    process.stderr.write(`\n${paint('yellow', '?')} ${paint('bold', text)}\n`);
  }

  body(text: string): void {
    process.stderr.write(`${text.replace(/^/gm, `${paint('yellow', '│')} `)}\n`);
  }

  /** Ringi's own words, which a body's can't be mistaken for. */
  caution(text: string): void {
    process.stderr.write(`${paint('yellow', `! ${text}`)}\n`);
  }

  async text(label: string, isSecret = false): Promise<string> {
    return (await this.#keyboard.line(`  ${label}: `, { signal: this.#signal, isSecret })).trim();
  }

  /** No answer is the default: Enter alone asks again. */
  async choose<Key extends string>(choices: Partial<Record<Key, string | false>>): Promise<Key> {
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
}
