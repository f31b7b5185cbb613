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

/**
 * The SDK leaves a request waiting for its timeout when its stream ends without the answer. In the legacy era it also
 * leaves the stream of a cancelled request open, and no time limit of `fetch` would ever close that.
 */
export class HttpTransport extends StreamableHTTPClientTransport {
  readonly #reader: MessageReader;
  readonly #streams = new Map<unknown, AbortController>();

  constructor(url: URL, options: Options, reader: MessageReader) {
    super(url, { ...options, fetch: readingFetch(reader, options.fetch), onInsufficientScope: 'throw' });
    this.#reader = reader;
  }

  override async send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message)) {
      const isCancel = 'method' in message && message.method === 'notifications/cancelled';
      const stream = isCancel ? this.#streams.get(message.params?.requestId) : undefined;
      return super.send(message, options).finally(() => stream?.abort());
    }

    const { id } = message;
    const stream = new AbortController();
    const requestSignal = options?.requestSignal ?? stream.signal;
    const forget = (): void => {
      this.#streams.delete(id);
      this.#reader.forget(id);
    };
    const onRequestStreamEnd = (): void => {
      forget();
      const error = { code: -32000, message: 'Stream ended', data: BROKEN_STREAM };
      if (options?.onRequestStreamEnd) options.onRequestStreamEnd();
      // If the real answer has already come, the SDK ignores this error.
      else this.onmessage?.({ jsonrpc: '2.0', id, error });
    };
    this.#streams.set(id, stream);
    requestSignal.addEventListener('abort', forget);
    try {
      await super.send(message, { ...options, requestSignal, onRequestStreamEnd });
    } finally {
      // It was answered without a stream, or has failed.
      if (!this.#reader.requestOf(id)) forget();
    }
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
    super(url, { ...options, fetch: readingFetch(reader, send, { hasOneStream: true }) });
    this.#failed = failed;
  }

  override start(): Promise<void> {
    return super.start().catch((error) => Promise.reject(this.#failed.error ?? error));
  }
}
