const KEPT_FOR_EACH_SOURCE = 3;

/** Examples of where a server wrote null for what is absent, or [] for an empty object. */
export class Repairs {
  readonly #bySource = new Map<string, Set<string>>();

  /** `source` is one of a fixed few, such as a method that we know or a kind of OAuth document. */
  note(source: string, path: string, written: string): void {
    const kept = this.#bySource.get(source) ?? new Set();
    this.#bySource.set(source, kept);
    if (kept.size < KEPT_FOR_EACH_SOURCE) kept.add(`${path.replace(/\[\d+\]/g, '[]')} is ${written}`);
  }

  examples(): string[] {
    return [...this.#bySource].flatMap(([source, kept]) => [...kept].map((example) => `${source}: ${example}`));
  }
}
