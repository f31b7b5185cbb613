import { message } from '../base/message.ts';
import { Outage } from '../base/outage.ts';
import { Refusal } from '../base/refusal.ts';

/** How long a writer waits for others before it is told that the database is not answering. */
export const WRITER_WAIT_MS = 10_000;

export class CannotWrite extends Outage {
  constructor(cause: unknown) {
    super(message('database.full', {}), cause);
  }
}

/** The answer to a commit may be what was lost, so this can't say that nothing was saved. */
export function databaseUnavailable(cause: unknown): Outage {
  return new Outage(message('database.unavailable', {}), cause);
}

export function nulRefusal(): Refusal {
  return new Refusal('database.nul', {});
}

/** For a write that can be done without. */
export function ignoreCannotWrite(error: unknown): void {
  if (!(error instanceof CannotWrite)) throw error;
}
