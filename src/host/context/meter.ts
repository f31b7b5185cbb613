/** The rest of the context is left for the answer. */
const FULL = 0.8;

/**
 * Relates our estimate of a request's size to the provider's count, in which a window is given. Tokenizers differ, and
 * not every provider says how large its window is, so this learns from each reply and each refusal.
 */
export class ContextMeter {
  #last = { estimate: 1, count: 0 };
  #largestEstimate = Infinity;

  recordReply(estimate: number, count: number): void {
    this.#last = { estimate, count };
  }

  /** After a refusal that named no limit. */
  keepWithin(estimate: number): void {
    this.#largestEstimate = Math.min(this.#largestEstimate, estimate);
  }

  /** The model's window, or about what is left of it if it has refused requests that seemed to fit. */
  window(statedWindow: number): number {
    return Math.min(statedWindow, Math.round(this.#largestEstimate / FULL));
  }

  /** The provider's count for a request. Never less than the estimate, since a server may count only what it kept. */
  count(estimate: number): number {
    const missed = Math.max(0, this.#last.count - this.#last.estimate);
    return Math.round(estimate + missed * Math.min(1, estimate / this.#last.estimate));
  }

  /** At how many estimated tokens the context is full. `estimate` is the next request's, which gives the ratio to the count. */
  fullAt(statedWindow: number, estimate: number): number {
    return Math.min((FULL * statedWindow * estimate) / this.count(estimate), this.#largestEstimate);
  }
}
