import type { Message } from './message.ts';
import { inEnglish } from './message.ts';

/** Something that the server depends on is unavailable or full. The reason is safe to show, and the cause goes to the log. */
export class Outage extends Error {
  override readonly name = 'Outage';
  readonly reason: Message;

  constructor(reason: Message, cause: unknown) {
    super(inEnglish(reason), { cause });
    this.reason = reason;
  }
}
