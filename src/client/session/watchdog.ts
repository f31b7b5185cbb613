import { onAnyAbort } from '../timing.ts';

export class ResponseTimeout extends Error {
  readonly ms: number;

  constructor(ms: number) {
    super(`No answer within ${ms / 1000} s`);
    this.ms = ms;
  }
}

export interface Deadline {
  signal: AbortSignal;
  /** Restarts the timeout, as when the server reports progress. */
  extend(): void;
}

/** Times out one server's requests. The timers pause while that server waits for an answer from us. */
export class Watchdog {
  readonly #timers = new Set<NodeJS.Timeout>();
  #openQuestions = 0;

  async watch<Result>(
    ms: number,
    outer: AbortSignal[],
    work: (deadline: Deadline) => Promise<Result>,
  ): Promise<Result> {
    const stop = new AbortController();
    const timer = setTimeout(() => this.#openQuestions || stop.abort(new ResponseTimeout(ms)), ms);
    this.#timers.add(timer);
    const { signal } = stop;
    const stopListening = onAnyAbort(outer, (reason) => stop.abort(reason));
    try {
      return await work({ signal, extend: () => timer.refresh() });
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      stopListening();
      clearTimeout(timer);
      this.#timers.delete(timer);
    }
  }

  async pausedFor<Result>(question: () => Promise<Result>): Promise<Result> {
    this.#openQuestions++;
    try {
      return await question();
    } finally {
      this.#openQuestions--;
      for (const timer of this.#timers) timer.refresh();
    }
  }
}
