import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { Connection } from '../http/connection.ts';
import { rpcError } from './errors.ts';
import type { TokenLimits } from './token-limits.ts';

const MAX_REQUEST_MB = 16;

/** Reads a body within the limits. An announced length is reserved before any is read, and the rest as it arrives. */
export async function readBody(
  request: Request,
  { enforcesLength = false }: Connection,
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
    for await (const chunk of chunksOf(request, enforcesLength && announcedLength > 0)) {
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

async function* chunksOf(request: Request, hasKnownLength: boolean): AsyncGenerator<Uint8Array> {
  if (hasKnownLength) yield new Uint8Array(await request.arrayBuffer());
  // Cancelling the body could close the connection before the refusal is sent.
  else yield* request.body?.values({ preventCancel: true }) ?? [];
}
