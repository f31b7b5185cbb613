import { CLIENT_CAPABILITIES_META_KEY, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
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

type Unchecked = {
  method?: unknown;
  params?: {
    name?: unknown;
    _meta?: { progressToken?: unknown; [CLIENT_CAPABILITIES_META_KEY]?: { extensions?: unknown } };
  };
};

interface Summary {
  method?: string;
  toolName?: string;
  hasExtensions?: boolean;
  wantsProgress?: boolean;
}

/** What the guard needs to know of a message. The SDK validates it. */
export function summarize(message: unknown): Summary {
  const { method, params } = (message ?? {}) as Unchecked;
  if (typeof method !== 'string') return {};
  const name = method === 'tools/call' ? params?.name : undefined;
  const hasExtensions = params?._meta?.[CLIENT_CAPABILITIES_META_KEY]?.extensions !== undefined;
  const wantsProgress = params?._meta?.progressToken !== undefined;
  return { method, toolName: typeof name === 'string' ? name : undefined, hasExtensions, wantsProgress };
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
