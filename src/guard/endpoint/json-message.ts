import { CLIENT_CAPABILITIES_META_KEY, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { formatCount } from '../../base/text.ts';
import { MAX_JSON_VALUES, measureJson } from '../json-size.ts';

const MAX_DEPTH = 64;
const UTF_8 = new TextDecoder('utf-8', { fatal: true });

/** Parses the body of an HTTP request as one JSON-RPC message. */
export function parseMessage(bytes: Uint8Array): unknown {
  const json = orParseError(() => UTF_8.decode(bytes));
  const { depth, values } = measureJson(json);
  if (depth > MAX_DEPTH) throw invalid(`JSON may be nested at most ${MAX_DEPTH} deep.`);
  if (values > MAX_JSON_VALUES)
    throw invalid(`A message may hold at most ${formatCount(MAX_JSON_VALUES)} JSON values.`);
  const message: unknown = orParseError(() => JSON.parse(json));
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

function orParseError<Result>(parse: () => Result): Result {
  try {
    return parse();
  } catch {
    throw new ProtocolError(ProtocolErrorCode.ParseError, 'The request body is not JSON in UTF-8.');
  }
}
