import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { inOwnBuffer } from '../base/bytes.ts';
import { sha256 } from '../base/secrets.ts';
import { countUntilSent } from './unsent-bodies.ts';

type Body = Uint8Array<ArrayBuffer>;
type HeaderValues = Record<string, string>;

/** A response in one encoding. */
interface Form {
  body: Body;
  headers: HeaderValues;
}

// Brotli's own default takes a hundred times as long, for a tenth less.
const COMPRESSORS = {
  br: (bytes: Body) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: (bytes: Body) => promisify(gzip)(bytes),
};

type Encoding = keyof typeof COMPRESSORS;

/** A response that is sent many times: its ETag is worked out once, and each compression at its first use. */
export class CachedResponse {
  #size: number;
  readonly #plain: Form;
  readonly #tag: string;
  readonly #isText: boolean;
  readonly #compressing: Partial<Record<Encoding, Promise<Form>>> = {};
  readonly #compressed: Partial<Record<Encoding, Form>> = {};

  constructor(content: string | Uint8Array, type: string, ownHeaders: HeaderValues = {}) {
    const body = inOwnBuffer(typeof content === 'string' ? Buffer.from(content) : content);
    this.#size = body.length;
    this.#tag = `"${sha256(body).slice(0, 24)}"`;
    this.#isText = typeof content === 'string';
    const headers = {
      'Content-Type': this.#isText ? `${type}; charset=utf-8` : type,
      // Weak, since one tag serves every encoding.
      ETag: `W/${this.#tag}`,
      ...(this.#isText && { Vary: 'Accept-Encoding' }),
      ...ownHeaders,
    };
    this.#plain = { body, headers };
  }

  /** With the compressed forms that have been made so far. */
  get size(): number {
    return this.#size;
  }

  /** Adds those that it lacks. A form that is compressed later takes them from the plain one. */
  addDefaultHeaders(defaults: HeaderValues): void {
    for (const form of [this.#plain, ...Object.values(this.#compressed)])
      form.headers = { ...defaults, ...form.headers };
  }

  async send(c: Context): Promise<Response> {
    const encoding = this.#encodingFor(c);
    return this.#respond(c, encoding ? await this.#compress(encoding) : this.#plain);
  }

  /** Nothing, if the encoding that this request takes has not been made yet. */
  sendIfReady(c: Context): Response | undefined {
    const encoding = this.#encodingFor(c);
    const form = encoding ? this.#compressed[encoding] : this.#plain;
    return form && this.#respond(c, form);
  }

  #isUnchangedFor(c: Context): boolean {
    return !!c.req.header('if-none-match')?.includes(this.#tag);
  }

  #encodingFor(c: Context): Encoding | undefined {
    return this.#isText && !this.#isUnchangedFor(c) ? acceptedEncoding(c) : undefined;
  }

  /** Not through `c.body`, which would copy the headers one by one into a `Headers`. So it ignores `c.header`. */
  #respond(c: Context, { body, headers }: Form): Response {
    if (this.#isUnchangedFor(c)) return new Response(null, { status: 304, headers });
    countUntilSent(c, body);
    return new Response(body, { headers });
  }

  #compress(encoding: Encoding): Promise<Form> {
    this.#compressing[encoding] ??= COMPRESSORS[encoding](this.#plain.body).then((bytes) => {
      const form = { body: inOwnBuffer(bytes), headers: { ...this.#plain.headers, 'Content-Encoding': encoding } };
      this.#size += bytes.length;
      this.#compressed[encoding] = form;
      return form;
    });
    return this.#compressing[encoding];
  }
}

function acceptedEncoding(c: Context): Encoding | undefined {
  const chosen = accepts(c, {
    header: 'Accept-Encoding',
    supports: Object.keys(COMPRESSORS),
    default: '',
    match: (offered, { supports }) =>
      supports.find((name) => offered.some(({ type, q }) => type === name && q > 0)) ?? '',
  });
  return (chosen as Encoding) || undefined;
}
