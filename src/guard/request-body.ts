import type { IncomingMessage } from 'node:http';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';

/** Reads a body for as long as `mayGrow` allows, asking it once if the length is announced, and else for each piece. */
export function readBody(
  incoming: IncomingMessage,
  mayGrow: (by: number, to: number) => Response | undefined,
): Promise<Buffer | Response> {
  return new Promise((resolve, reject) => {
    const announced = Number(incoming.headers['content-length'] ?? 0);
    const refusal = mayGrow(announced, announced);
    if (refusal) return resolve(refusal);
    const pieces: Buffer[] = [];
    let length = 0;
    incoming.on('data', function take(piece: Buffer) {
      length += piece.length;
      const refusal = length > announced && mayGrow(piece.length, length);
      if (!refusal) return void pieces.push(piece);
      incoming.off('data', take);
      resolve(refusal);
    });
    incoming.on('end', () => resolve(Buffer.concat(pieces.splice(0))));
    incoming.on('error', () => reject(new ProtocolError(ProtocolErrorCode.ParseError, 'The request was cut short.')));
  });
}
