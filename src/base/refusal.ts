export type RefusalKind = 'invalid' | 'not_found' | 'conflict' | 'forbidden' | 'too_large' | 'upstream';

/** An expected "no". Its message is safe to show, and tells a person or a model what to change. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly kind: RefusalKind;
  /** The name of the input that has to change, so that a form can show the message beside it. */
  field: string | undefined;

  constructor(message: string, kind: RefusalKind = 'invalid', field?: string) {
    super(message);
    this.kind = kind;
    this.field = field;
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
