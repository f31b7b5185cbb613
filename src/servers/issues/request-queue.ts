import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { GitHubFailure } from './failures.ts';

/** GitHub asks for a second. A timer can fire a little early. */
const BETWEEN_WRITES_MS = 1020;
/** About a minute's worth. Clients would give up on any that waited longer. */
const MAX_WAITING_WRITES = 50;

export type Sleep = (ms: number) => Promise<void>;

/** GitHub asks for one request at a time, and a pause between writes. Reads may go during that pause. */
export class RequestQueue {
  readonly #requests = pLimit(1);
  readonly #writes = pLimit(1);
  readonly #sleep: Sleep;
  #lastWriteEndedAt = -Infinity;

  constructor(sleep: Sleep = (ms) => setTimeout(ms)) {
    this.#sleep = sleep;
  }

  read<Result>(send: () => Promise<Result>): Promise<Result> {
    return this.#requests(send);
  }

  /** A write that is cancelled before its turn is not sent. One that has been sent is left to finish. */
  async write<Result>(send: () => Promise<Result>, cancel?: AbortSignal): Promise<Result> {
    if (this.#writes.pendingCount >= MAX_WAITING_WRITES)
      throw new GitHubFailure(
        `GitHub takes one write a second, and ${MAX_WAITING_WRITES} are waiting already, so this one was not sent.`,
        'Send it again when they are done.',
      );
    return this.#writes(async () => {
      cancel?.throwIfAborted();
      // At most the whole pause, in case the clock was put back.
      const pause = Math.min(BETWEEN_WRITES_MS, this.#lastWriteEndedAt + BETWEEN_WRITES_MS - Date.now());
      if (pause > 0) await this.#sleep(pause);
      return this.#requests(() => {
        cancel?.throwIfAborted();
        return send().finally(() => {
          this.#lastWriteEndedAt = Date.now();
        });
      });
    });
  }
}
