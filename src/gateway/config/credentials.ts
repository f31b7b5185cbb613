import type { Entry } from '../../client/config/entry.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import { isObject } from '../../client/json.ts';
import { findSecrets } from './secrets.ts';
import { spellingsOf } from './spellings.ts';

/** Of those that OAuth has issued. Older ones have long expired. */
const TOKENS_REMEMBERED = 8;

/** What a server is given in order to be let in, and which nothing that comes back from it may show. */
export class Credentials {
  /** The longest first. The array is kept up to date, so that the client masks its messages with it too. */
  readonly spellings: string[] = [];
  readonly #fromFile: string[];
  #issued: string[] = [];

  constructor(entry: Entry, config: ServerConfig) {
    this.#fromFile = findSecrets(entry, config);
    this.#update();
  }

  addIssued(token: string | undefined): void {
    if (!token || this.#issued.includes(token)) return;
    this.#issued = [...this.#issued, token].slice(-TOKENS_REMEMBERED);
    this.#update();
  }

  /** The same JSON value, with `***` for each credential in its strings and keys. */
  mask<Value>(value: Value): Value {
    return this.spellings.length ? (this.#maskJson(value) as Value) : value;
  }

  #maskJson(value: unknown): unknown {
    if (typeof value === 'string') return this.spellings.reduce((text, found) => text.replaceAll(found, '***'), value);
    if (Array.isArray(value)) return value.map((item) => this.#maskJson(item));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map((entry) => this.#maskJson(entry) as [string, unknown]));
  }

  #update(): void {
    const all = new Set([...this.#fromFile, ...this.#issued].flatMap(spellingsOf));
    this.spellings.splice(0, Infinity, ...[...all].sort((a, b) => b.length - a.length));
  }
}
