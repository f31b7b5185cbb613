import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { formatCount } from '../../base/text.ts';

const MAX_DEPTH = 64;
const MAX_VALUES = 100_000;
const UTF_8 = new TextDecoder('utf-8', { fatal: true });

/** Parses the body of an HTTP request as one JSON-RPC message. */
export function parseMessage(bytes: Uint8Array): unknown {
  checkDepthAndCount(bytes);
  let message: unknown;
  try {
    message = JSON.parse(UTF_8.decode(bytes));
  } catch {
    throw new ProtocolError(ProtocolErrorCode.ParseError, 'The request body is not JSON in UTF-8.');
  }
  // A batch would carry many calls past the rate limit and the scope check as one.
  if (Array.isArray(message)) throw invalid('Send one message in each request, never a batch.');
  return message;
}

/** A message's method, and the tool that it calls, if any. The SDK validates the rest. */
export function summarize(message: unknown): { method?: string; toolName?: string } {
  const { method, params } = (message ?? {}) as { method?: unknown; params?: { name?: unknown } };
  if (typeof method !== 'string') return {};
  const name = method === 'tools/call' ? params?.name : undefined;
  return { method, toolName: typeof name === 'string' ? name : undefined };
}

function invalid(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidRequest, message);
}

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Runs before `JSON.parse`, which would allocate the memory before anything could be refused. */
function checkDepthAndCount(bytes: Uint8Array): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (inString) {
      if (byte === BACKSLASH) index++;
      if (byte === QUOTE) inString = false;
      continue;
    }
    const opens = byte === OPEN_ARRAY || byte === OPEN_OBJECT;
    const closes = byte === CLOSE_ARRAY || byte === CLOSE_OBJECT;
    if (byte === QUOTE) inString = true;
    if (opens) depth++;
    if (closes) depth--;
    if (opens || byte === COMMA) values++;
    if (depth > MAX_DEPTH) throw invalid(`JSON may be nested at most ${MAX_DEPTH} deep.`);
    if (values > MAX_VALUES) throw invalid(`A message may hold at most ${formatCount(MAX_VALUES)} JSON values.`);
  }
}
