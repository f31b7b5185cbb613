/** What a server knows about a request's connection, and the `Request` does not say. */
export interface Connection {
  /** The peer's IP address. */
  address?: string;
  /** An HTTP server delivers no more of a body than its Content-Length. A `Request` made by hand can. */
  enforcesLength?: boolean;
  /** Aborts when the whole response has been sent, or the connection is dropped. */
  finished: AbortSignal;
}

/** As with a socket's buffer, a response of up to this size counts as sent even if nobody reads it. */
const SEND_BUFFER = new ByteLengthQueuingStrategy({ highWaterMark: 64 * 1024 });

/** Handles a request that came over no socket. It is finished when its response is read or cancelled, or it is aborted. */
export async function withoutSocket(
  request: Request,
  handle: (request: Request, connection: Connection) => Promise<Response>,
): Promise<Response> {
  request.signal.throwIfAborted();
  const finished = new AbortController();
  const finish = (): void => finished.abort();
  request.signal.addEventListener('abort', finish, { signal: finished.signal });
  try {
    const response = await handle(request, { finished: finished.signal });
    if (response.body) return new Response(watchBody(response.body, request, finish), response);
    finish();
    return response;
  } catch (error) {
    finish();
    throw error;
  }
}

/** The same bytes, with a call to `onEnd` when the reader has taken them all or has given up. */
function watchBody(body: ReadableStream<Uint8Array>, request: Request, onEnd: () => void): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  return new ReadableStream<Uint8Array>(
    {
      async pull(stream) {
        try {
          const { done, value } = await reader.read();
          // As with `fetch`, the body of an aborted request fails, and so never looks complete.
          request.signal.throwIfAborted();
          if (!done) return stream.enqueue(value);
          stream.close();
        } catch (error) {
          stream.error(error);
        }
        onEnd();
      },
      cancel(reason) {
        onEnd();
        return reader.cancel(reason);
      },
    },
    SEND_BUFFER,
  );
}
