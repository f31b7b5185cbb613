import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { sha256 } from '../../base/secrets.ts';

// Brotli's own default takes a hundred times as long, for a tenth less.
const COMPRESSORS = {
  br: (bytes: Buffer) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: (bytes: Buffer) => promisify(gzip)(bytes),
};

type Encoding = keyof typeof COMPRESSORS;

/** A response that is sent many times: its ETag is worked out once, and each compression at its first use. */
export class Prepared {
  readonly size: number;
  readonly #bytes: Buffer;
  readonly #headers: Record<string, string>;
  readonly #isText: boolean;
  readonly #compressed: Partial<Record<Encoding, Promise<Buffer>>> = {};

  constructor(body: string | Uint8Array, type: string, headers: Record<string, string> = {}) {
    this.#bytes = Buffer.from(body);
    this.size = this.#bytes.length;
    this.#isText = typeof body === 'string';
    this.#headers = {
      'Content-Type': this.#isText ? `${type}; charset=utf-8` : type,
      // Weak, since one tag serves every encoding.
      ETag: `W/"${sha256(this.#bytes).slice(0, 24)}"`,
      ...(this.#isText && { Vary: 'Accept-Encoding' }),
      ...headers,
    };
  }

  async send(c: Context, more: Record<string, string> = {}): Promise<Response> {
    const headers = { ...this.#headers, ...more };
    if (c.req.header('if-none-match')?.includes(String(headers.ETag).slice(2))) return c.body(null, 304, headers);
    const encoding = this.#isText ? encodingFor(c) : undefined;
    if (!encoding) return c.body(this.#bytes as Uint8Array<ArrayBuffer>, 200, headers);
    this.#compressed[encoding] ??= COMPRESSORS[encoding](this.#bytes);
    return c.body((await this.#compressed[encoding]) as Uint8Array<ArrayBuffer>, 200, {
      ...headers,
      'Content-Encoding': encoding,
    });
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
