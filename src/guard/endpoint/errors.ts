import { bearerAuthChallengeResponse, OAuthError, OAuthErrorCode } from '@modelcontextprotocol/server';

const REFUSED_BY_SERVER = -32000;

export function rpcError(status: number, message: string, code: number = REFUSED_BY_SERVER): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status });
}

export function tooManyRequests(limit: string, seconds: number): Response {
  const response = rpcError(429, `The limit is ${limit}. Try again in ${seconds} s.`);
  response.headers.set('Retry-After', String(seconds));
  return response;
}

export function invalidToken(reason: string, resourceMetadataUrl: string | undefined): Response {
  const error = new OAuthError(OAuthErrorCode.InvalidToken, reason);
  return bearerAuthChallengeResponse(error, { requiredScopes: ['read', 'write'], resourceMetadataUrl });
}

export function insufficientScope(toolName: string, resourceMetadataUrl: string | undefined): Response {
  const error = new OAuthError(OAuthErrorCode.InsufficientScope, `${toolName} needs the write scope.`);
  return bearerAuthChallengeResponse(error, { requiredScopes: ['write'], resourceMetadataUrl });
}
