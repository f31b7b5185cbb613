import type { Entry } from '../../client/config/entry.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import { referencesIn } from '../../client/config/variables.ts';
import { isObject } from '../../client/json.ts';
import { SHORTEST_SECRET } from '../../client/secrets.ts';

/** Of those that OAuth has issued. Older ones have long expired. */
const TOKENS_REMEMBERED = 8;

/** Beside the names that the client takes for secret. */
const MORE_SECRET_NAMES = /(^|[_-])(pat|pass|pwd|dsn|webhook)($|[_-])/i;

function looksRandom(text: string): boolean {
  return /^\w[\w.+=~-]{19,}$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text);
}

/** Wider than what the host masks in its messages, since here they go to people who were never given the file. */
function secretsOf(entry: Entry, { secrets, env, headers, transport, target }: ServerConfig): string[] {
  const given = Object.entries({ ...env, ...headers });
  const variables = referencesIn(entry).map(({ name, place }) => ({ name, place, value: process.env[name] ?? '' }));
  const url = transport === 'stdio' ? undefined : new URL(target);
  const candidates = [
    ...given.map(([, value]) => value),
    ...variables.map(({ value }) => value),
    ...(url ? [...url.pathname.split('/'), ...url.searchParams.values()] : []),
  ];
  return [
    ...secrets,
    ...given.flatMap(([name, value]) => (MORE_SECRET_NAMES.test(name) && name !== 'PWD' ? value : [])),
    ...variables.flatMap(({ place, value }) => (place.startsWith('its header') ? value : [])),
    ...candidates.filter(looksRandom),
  ];
}

/** As it is, inside JSON text, and inside a URL. */
function spellingsOf(secret: string): string[] {
  if (secret.length < SHORTEST_SECRET) return [];
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())];
}

/** What a server is given in order to be let in, and which nothing that comes back from it may show. */
export class Credentials {
  /** The longest first. The array is kept up to date, so that the client masks its messages with it too. */
  readonly spellings: string[] = [];
  readonly #fromFile: string[];
  #issued: string[] = [];

  constructor(entry: Entry, config: ServerConfig) {
    this.#fromFile = secretsOf(entry, config);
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
