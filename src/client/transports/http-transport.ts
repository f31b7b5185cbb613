import { isJSONRPCRequest, ProtocolError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

// No server can send a symbol, so none can pass off its own error as a broken stream.
const BROKEN_STREAM = Symbol('broken stream');

export function isBrokenStream(error: unknown): boolean {
  return error instanceof ProtocolError && error.data === BROKEN_STREAM;
}

/** The SDK leaves a request waiting for its timeout when its stream ends without the answer. */
export class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    // If the real answer has already come, the SDK ignores this error.
    const onRequestStreamEnd = (): void =>
      this.onmessage?.({
        jsonrpc: '2.0',
        id: message.id,
        error: { code: -32000, message: 'Stream ended', data: BROKEN_STREAM },
      });
    return super.send(message, { onRequestStreamEnd, ...options });
  }
}
