import { InsufficientScopeError, SdkHttpError, SseError } from '@modelcontextprotocol/client';
import { proxyErrorOf } from '../../base/http/proxy.ts';
import { oneLine, shorten } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';
import { SignInNeeded } from '../oauth/oauth-session.ts';
import { type Explanation, type Phase, systemErrorOf } from './explanation.ts';

/** For a remote server that can't be reached, or that answers with an HTTP error. */
export function explainHttpError(error: unknown, phase: Phase, config: ServerConfig): Explanation | undefined {
  if (error instanceof SignInNeeded)
    return {
      layer: 'auth',
      message: 'The server answered HTTP 401 even after the sign-in.',
      fix: `Run ringi logout ${config.name}, and sign in again.`,
      isOutcomeKnown: true,
    };
  if (error instanceof InsufficientScopeError) {
    const scope = error.requiredScope ? `the scope "${error.requiredScope}"` : 'a scope';
    return {
      layer: 'auth',
      message: `The token lacks ${scope} (HTTP 403).`,
      fix: 'Use a token or an account that has it.',
      isOutcomeKnown: true,
    };
  }

  const proxyError = proxyErrorOf(error);
  if (proxyError) return { layer: 'connect', message: proxyError.message, fix: proxyError.fix, isOutcomeKnown: true };

  const status = error instanceof SdkHttpError ? error.status : error instanceof SseError ? error.code : undefined;
  if (status && status >= 300) return explainStatus(status, error, phase, config);
  return explainNetworkError(error, new URL(config.target).host);
}

function explainStatus(status: number, error: unknown, phase: Phase, config: ServerConfig): Explanation {
  const { origin, pathname } = new URL(config.target);
  const text = error instanceof SdkHttpError && status >= 400 ? error.data.text : (error as Error).message;
  const body = typeof text === 'string' && text.trim() ? `\nIt said: ${shorten(oneLine(text), 300)}` : '';
  const answered = `${origin}${pathname} answered HTTP ${status}.${body}`;
  if (status === 401)
    return {
      layer: 'auth',
      message: `The token was refused (HTTP 401).${body}`,
      fix: `Put a current token in the entry's headers, in ${config.source}.`,
      isOutcomeKnown: true,
    };
  if (status === 403)
    return {
      layer: 'auth',
      message: answered,
      fix: `Check what this token or account may do. If it uses OAuth: Run ringi login ${config.name}.`,
      isOutcomeKnown: true,
    };
  if (status === 429)
    return { layer: 'connect', message: answered, fix: 'Wait, and send fewer requests.', isOutcomeKnown: true };
  if (status < 400)
    return {
      layer: 'connect',
      message: answered,
      fix: 'Put the address that it redirects to in the entry.',
      isOutcomeKnown: true,
    };
  if (status >= 500)
    return {
      layer: status >= 502 ? 'connect' : 'protocol',
      message: answered,
      fix: 'Check that the server is running behind its proxy, and read its log.',
    };
  if (phase === 'connect' && (status === 404 || status === 405)) {
    const other =
      config.transport === 'sse'
        ? 'A Streamable HTTP server needs "type": "http".'
        : 'An old SSE server needs "type": "sse".';
    return { layer: 'connect', message: answered, fix: `Check the path, which is often /mcp. ${other}` };
  }
  return {
    layer: phase === 'connect' ? 'protocol' : phase,
    message: answered,
    fix: 'Check what it said against the request.',
    isOutcomeKnown: true,
  };
}

function explainNetworkError(error: unknown, host: string): Explanation | undefined {
  if (error instanceof TypeError && (error.cause as Error | undefined)?.message === 'bad port')
    return {
      layer: 'connect',
      message: `The port of ${host} is reserved for another protocol, so no HTTP request is sent there.`,
      fix: 'Run the server on another port.',
      isOutcomeKnown: true,
    };
  const code = systemErrorOf(error)?.code;
  if (!code) return undefined;
  if (code === 'ECONNREFUSED')
    return {
      layer: 'connect',
      message: `Nothing is listening at ${host} (${code}).`,
      fix: 'Start the server, or fix the port.',
      isOutcomeKnown: true,
    };
  if (/^(ENOTFOUND|EAI_AGAIN)$/.test(code))
    return {
      layer: 'connect',
      message: `The name ${host} was not found (${code}).`,
      fix: 'Check its spelling, and your network.',
      isOutcomeKnown: true,
    };
  if (/CERT|SELF_SIGNED|SIGNATURE/.test(code)) {
    return {
      layer: 'connect',
      message: `The certificate of ${host} is not accepted (${code}).`,
      fix: "Fix it, or put the path of your CA's certificate in NODE_EXTRA_CA_CERTS.",
      isOutcomeKnown: true,
    };
  }
  if (code.startsWith('ERR_SSL'))
    return {
      layer: 'connect',
      message: `${host} does not speak TLS as expected (${code}).`,
      fix: 'Check whether its address starts with http://.',
      isOutcomeKnown: true,
    };
  return {
    layer: 'connect',
    message: `The connection to ${host} broke (${code}).`,
    fix: 'Check that the server is running, and that no other program has its port.',
  };
}
