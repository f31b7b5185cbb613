import { randomUUID } from 'node:crypto';
import { isSpecType } from '@modelcontextprotocol/server';

const SESSION_HEADER = 'mcp-session-id';

/** One request of the legacy era, and the SDK's server that answers it. */
export interface LegacyExchange {
  request: Request;
  message: unknown;
  callerKey: string;
  server: { onclose?: () => void; close(): Promise<void> };
}

/**
 * Two apps with one token number their requests alike, and only a session id tells them apart. Nothing is kept under
 * it, so no restart can end the session.
 */
export function withSessionId(response: Response): Response {
  if (response.ok) response.headers.set(SESSION_HEADER, randomUUID());
  return response;
}

/** The legacy era cancels a call in a request of its own, which the SDK's stateless serving can't match to the call. */
export function trackCancellations(): (exchange: LegacyExchange) => void {
  const running = new Map<string, LegacyExchange['server']>();

  return ({ request, message, callerKey, server }) => {
    const session = request.headers.get(SESSION_HEADER);
    if (!session) return;
    const keyOf = (id: unknown): string => JSON.stringify([callerKey, session, id]);
    const { id, method } = (message ?? {}) as { id?: unknown; method?: unknown };
    if (method === 'tools/call') {
      running.set(keyOf(id), server);
      server.onclose = () => running.delete(keyOf(id));
    } else if (isSpecType.CancelledNotification(message)) {
      void running.get(keyOf(message.params.requestId))?.close();
    }
  };
}
