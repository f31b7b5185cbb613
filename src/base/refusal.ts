import type { ArgumentsOf, Message, MessageKey } from './message.ts';
import { inEnglish } from './message.ts';

export type RefusalKind = 'invalid' | 'not_found' | 'conflict' | 'forbidden' | 'too_large' | 'upstream';

/** An expected "no". Its reason is safe to show, and tells a person or a model what to change. */
export class Refusal<Key extends MessageKey = MessageKey> extends Error {
  override readonly name = 'Refusal';
  /** For a page to translate. `message` is the same in English. */
  readonly reason: Message;
  readonly kind: RefusalKind;
  /** The name of the input that has to change, so that a form can show the reason beside it. */
  field: string | undefined;

  constructor(key: Key, args: ArgumentsOf<Key>, kind: RefusalKind = 'invalid', field?: string) {
    super(inEnglish({ key, args }));
    this.reason = { key, args };
    this.kind = kind;
    this.field = field;
  }
}

/** For what only a terminal or a program gets. The linter keeps it out of code that a page can reach. */
export class EnglishRefusal extends Refusal<'untranslated'> {
  constructor(text: string, kind?: RefusalKind) {
    super('untranslated', { text }, kind);
  }
}

/** Runs a check of one input, and names that input in its refusal. */
export async function checkField<Result>(field: string, check: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await check();
  } catch (error) {
    const isAboutInput = error instanceof Refusal && (error.kind === 'invalid' || error.kind === 'too_large');
    if (isAboutInput) error.field ??= field;
    throw error;
  }
}

/** The result, or the refusal that says why there is none. */
export async function orRefusal<Result>(work: () => Result | Promise<Result>): Promise<Result | Refusal> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
