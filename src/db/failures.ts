import { Outage } from '../base/outage.ts';
import { Refusal } from '../base/refusal.ts';

/** How long a writer waits for others before it is told that the database is not answering. */
export const WRITER_WAIT_MS = 10_000;

export class CannotWrite extends Outage {
  constructor(cause: unknown) {
    super("The blog's database cannot be written to: its disk may be full. Nothing was saved.", { cause });
  }
}

/** The answer to a commit may be what was lost, so this can't say that nothing was saved. */
export function databaseAway(cause: unknown): Outage {
  return new Outage("The blog's database is not answering. Try again shortly, and read before you repeat a write.", {
    cause,
  });
}

export function holdsNul(): Refusal {
  return new Refusal('A text holds a NUL character (U+0000), which cannot be stored. Remove it.');
}

/** For a write that can be done without. */
export function unlessCannotWrite(error: unknown): void {
  if (!(error instanceof CannotWrite)) throw error;
}
