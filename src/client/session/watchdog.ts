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
