/** How much of a request that was refused as too long the next one may be. */
const SHARE_OF_REFUSED = 0.75;

/**
 * Relates our estimate of a request's size to what one model takes. Tokenizers differ, and not every provider says
 * how large its context is, so this learns from each reply and each refusal.
 */
export class ContextMeter {
  #last = { estimated: 1, reported: 0 };
  #ceiling = Infinity;

  recordReply(estimated: number, reported: number): void {
    this.#last = { estimated, reported };
  }

  recordRefusal(estimated: number): void {
    this.#ceiling = Math.min(this.#ceiling, Math.floor(estimated * SHARE_OF_REFUSED));
  }

  /** The model's context window, or less if it has refused requests that seemed to fit. */
  window(stated: number): number {
    return Math.min(stated, this.#ceiling);
  }

  /** The provider's count for a request of that estimate. Never less than it, since a server may count only what it kept. */
  tokens(estimated: number): number {
    const missed = Math.max(0, this.#last.reported - this.#last.estimated);
    return Math.round(estimated + missed * Math.min(1, estimated / this.#last.estimated));
  }

  /** The largest estimate that would fit, for text like that of a request with this estimate. */
  capacity(stated: number, estimated: number): number {
    return Math.min((stated * estimated) / this.tokens(estimated), this.#ceiling);
  }
}
