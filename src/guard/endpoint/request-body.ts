import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { rpcError } from './errors.ts';
import type { TokenLimits } from './token-limits.ts';

const MAX_REQUEST_MB = 16;

/** Reads a body within the limits. An announced length is reserved before any is read, and otherwise each chunk. */
export async function readBody(
  request: Request,
  limits: TokenLimits,
): Promise<{ bytes: Uint8Array } | { refusal: Response }> {
  let reserved = 0;
  function reserveUpTo(length: number): Response | undefined {
    if (length > MAX_REQUEST_MB * 2 ** 20) return rpcError(413, `A request may be at most ${MAX_REQUEST_MB} MB.`);
    const more = length - reserved;
    if (more <= 0) return undefined;
    reserved = length;
    return limits.reserveBody(more);
  }

  const announcedLength = Number(request.headers.get('content-length')) || 0;
  const refusal = reserveUpTo(announcedLength);
  if (refusal) return { refusal };

  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of chunksOf(request, announcedLength)) {
      length += chunk.length;
      const refusal = reserveUpTo(length);
      if (refusal) return { refusal };
      chunks.push(chunk);
    }
  } catch {
    throw new ProtocolError(ProtocolErrorCode.ParseError, 'The request was cut short.');
  }
  return { bytes: Buffer.concat(chunks) };
}

async function* chunksOf(request: Request, announcedLength: number): AsyncGenerator<Uint8Array> {
  // An HTTP server delivers no more than was announced, so such a body needs no stream.
  if (announcedLength > 0) yield new Uint8Array(await request.arrayBuffer());
  // Cancelling the body could close the connection before the refusal is sent.
  else yield* request.body?.values({ preventCancel: true }) ?? [];
}
