export type RefusalKind = 'invalid' | 'not_found' | 'conflict' | 'forbidden' | 'too_large' | 'upstream';

/** An expected "no". Its message is safe to show, and tells a person or a model what to change. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly kind: RefusalKind;

  constructor(message: string, kind: RefusalKind = 'invalid') {
    super(message);
    this.kind = kind;
  }
}
