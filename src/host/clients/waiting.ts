/** Stops waiting for work that can't itself be cancelled. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export class Silence extends Error {
  readonly ms: number;

  constructor(ms: number) {
    super(`No answer within ${ms / 1000} s`);
    this.ms = ms;
  }
}

export interface Watch {
  signal: AbortSignal;
  /** Starts the wait again, since the server showed life. */
  extend(): void;
}

/** Times a server's silence. Time that the user takes to answer that server is not counted against it. */
export class Watchdog {
  readonly #timers = new Set<NodeJS.Timeout>();
  #questions = 0;

  async watch<Result>(ms: number, outer: AbortSignal[], work: (watch: Watch) => Promise<Result>): Promise<Result> {
    const silence = new AbortController();
    const timer = setTimeout(() => this.#questions || silence.abort(new Silence(ms)), ms);
    this.#timers.add(timer);
    const signal = AbortSignal.any([silence.signal, ...outer]);
    try {
      return await work({ signal, extend: () => timer.refresh() });
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      clearTimeout(timer);
      this.#timers.delete(timer);
    }
  }

  async pausedFor<Result>(question: () => Promise<Result>): Promise<Result> {
    this.#questions++;
    try {
      return await question();
    } finally {
      this.#questions--;
      for (const timer of this.#timers) timer.refresh();
    }
  }
}

/** Gives a function that runs jobs one after another. */
export function createQueue(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
