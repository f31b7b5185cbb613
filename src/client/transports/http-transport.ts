import {
  type FetchLike,
  isJSONRPCRequest,
  ProtocolError,
  SSEClientTransport,
  type SSEClientTransportOptions,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import type { MessageReader } from '../messages/reader.ts';
import { readingFetch } from './reading-fetch.ts';

type Options = Pick<SSEClientTransportOptions, 'authProvider' | 'requestInit'> & { fetch: FetchLike };

// No server can send a symbol, so none can pass off its own error as a broken stream.
const BROKEN_STREAM = Symbol('broken stream');

export function isBrokenStream(error: unknown): boolean {
  return error instanceof ProtocolError && error.data === BROKEN_STREAM;
}

/** The SDK leaves a request waiting for its timeout when its stream ends without the answer. */
export class HttpTransport extends StreamableHTTPClientTransport {
  readonly #reader: MessageReader;

  constructor(url: URL, options: Options, reader: MessageReader) {
    super(url, { ...options, fetch: readingFetch(reader, options.fetch), onInsufficientScope: 'throw' });
    this.#reader = reader;
  }

  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const { id } = message;
    const forget = (): void => this.#reader.forget(id);
    options?.requestSignal?.addEventListener('abort', forget);
    const onEnd =
      options?.onRequestStreamEnd ??
      // If the real answer has already come, the SDK ignores this error.
      (() =>
        this.onmessage?.({
          jsonrpc: '2.0',
          id,
          error: { code: -32000, message: 'Stream ended', data: BROKEN_STREAM },
        }));
    const onRequestStreamEnd = (): void => {
      forget();
      onEnd();
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** The SDK keeps only the text of the error with which its stream failed to open. */
export class SseTransport extends SSEClientTransport {
  readonly #failed: { error?: unknown };

  constructor(url: URL, options: Options, reader: MessageReader) {
    const failed: { error?: unknown } = {};
    const send: FetchLike = (...request) =>
      options.fetch(...request).catch((error) => {
        failed.error = error;
        throw error;
      });
    super(url, { ...options, fetch: readingFetch(reader, send) });
    this.#failed = failed;
  }

  override start(): Promise<void> {
    return super.start().catch((error) => Promise.reject(this.#failed.error ?? error));
  }
}
