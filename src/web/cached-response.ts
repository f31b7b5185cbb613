import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { inOwnBuffer } from '../base/bytes.ts';
import { sha256 } from '../base/secrets.ts';
import { countUntilSent } from './unsent-bodies.ts';

type Body = Uint8Array<ArrayBuffer>;

// Brotli's own default takes a hundred times as long, for a tenth less.
const COMPRESSORS = {
  br: (bytes: Body) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: (bytes: Body) => promisify(gzip)(bytes),
};

type Encoding = keyof typeof COMPRESSORS;

/** A response that is sent many times: its ETag is worked out once, and each compression at its first use. */
export class CachedResponse {
  #size: number;
  readonly #bytes: Body;
  readonly #headers: Record<string, string>;
  readonly #isText: boolean;
  readonly #compressed: Partial<Record<Encoding, Promise<Body>>> = {};

  constructor(body: string | Uint8Array, type: string, headers: Record<string, string> = {}) {
    this.#bytes = inOwnBuffer(typeof body === 'string' ? Buffer.from(body) : body);
    this.#size = this.#bytes.length;
    this.#isText = typeof body === 'string';
    this.#headers = {
      'Content-Type': this.#isText ? `${type}; charset=utf-8` : type,
      // Weak, since one tag serves every encoding.
      ETag: `W/"${sha256(this.#bytes).slice(0, 24)}"`,
      ...(this.#isText && { Vary: 'Accept-Encoding' }),
      ...headers,
    };
  }

  /** With the compressed forms that have been made so far. */
  get size(): number {
    return this.#size;
  }

  /** Not through `c.body`, which would copy the headers one by one into a `Headers`. */
  async send(c: Context, defaults: Record<string, string> = {}): Promise<Response> {
    const headers = { ...defaults, ...this.#headers };
    if (c.req.header('if-none-match')?.includes(String(headers.ETag).slice(2)))
      return new Response(null, { status: 304, headers });
    const encoding = this.#isText ? encodingFor(c) : undefined;
    const body = encoding ? await this.#compress(encoding) : this.#bytes;
    countUntilSent(c, body);
    if (encoding) headers['Content-Encoding'] = encoding;
    return new Response(body, { headers });
  }

  #compress(encoding: Encoding): Promise<Body> {
    this.#compressed[encoding] ??= COMPRESSORS[encoding](this.#bytes).then((bytes) => {
      this.#size += bytes.length;
      return inOwnBuffer(bytes);
    });
    return this.#compressed[encoding];
  }
}

function encodingFor(c: Context): Encoding | undefined {
  const chosen = accepts(c, {
    header: 'Accept-Encoding',
    supports: Object.keys(COMPRESSORS),
    default: '',
    match: (offered, { supports }) =>
      supports.find((name) => offered.some(({ type, q }) => type === name && q > 0)) ?? '',
  });
  return (chosen as Encoding) || undefined;
}
