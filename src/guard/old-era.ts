// The SDK's handler answers the `initialize` revisions with an event stream, which costs more than most calls do.
import { isLegacyRequest, type Server, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';

export async function isOldEra(request: Request, parsedBody: unknown): Promise<boolean> {
  // The new era always sends this header, and so skips the full check.
  return !request.headers.has('mcp-method') && isLegacyRequest(request, parsedBody);
}

/** For a call that is soon over, and so needs neither keep-alives nor cancelling. */
export async function answerInJson(server: Server, request: Request, parsedBody: unknown): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody });
}
