import type { Transport } from '@modelcontextprotocol/client';
import { describeProxy, proxyErrorOf, proxyFor } from '../../base/http/proxy.ts';
import type { ServerConfig } from '../config/server.ts';
import { maskSecrets } from '../secrets.ts';
import { ProcessTransport } from '../transports/process-transport.ts';
import type { Phase } from './explanation.ts';
import { Failure } from './failure.ts';
import { FOR_BARE_URL } from './fixes.ts';
import { explainHttpError } from './http-errors.ts';
import { explainProcessError } from './process-errors.ts';
import { explainProtocolError } from './protocol-errors.ts';

/** A status, a silence or a broken connection may be the proxy's as well as the server's. */
function routeOf({ transport, target }: ServerConfig): string {
  const proxy = transport === 'stdio' ? undefined : proxyFor(new URL(target));
  return proxy ? `\nThe request went through the proxy ${describeProxy(proxy)}.` : '';
}

/** Turns any error of a connection into a failure that names the layer and a fix, with the entry's secrets masked. */
export function explain(error: unknown, phase: Phase, config: ServerConfig, transport: Transport | undefined): Failure {
  if (error instanceof Failure) return error;
  const child = transport instanceof ProcessTransport ? transport : undefined;
  const fromTransport = child
    ? explainProcessError(error, phase, config, child)
    : explainHttpError(error, phase, config);
  const { layer, message, fix, isOutcomeKnown } = fromTransport ?? explainProtocolError(error, phase, child);
  const route = ['connect', 'auth'].includes(layer) && !proxyErrorOf(error) ? routeOf(config) : '';
  const advice = layer === 'auth' && config.isBareUrl ? FOR_BARE_URL.beforeSignIn : fix;
  const failure = new Failure(layer, maskSecrets(message + route, config.secrets), maskSecrets(advice, config.secrets));
  failure.isOutcomeUnknown = phase === 'tool' && !isOutcomeKnown;
  return failure;
}
