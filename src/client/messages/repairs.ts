const MAX_KEPT = 8;

/** The first few places where a server wrote null for what is absent, or [] for an empty object. */
export class Repairs {
  readonly places = new Set<string>();

  /** `source` is a method, or a kind of OAuth document. */
  note(source: string, path: string, written: string): void {
    if (this.places.size < MAX_KEPT) this.places.add(`${source}: ${path.replace(/\[\d+\]/g, '[]')} is ${written}`);
  }
}
