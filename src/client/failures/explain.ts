import type { Transport } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';
import { maskSecrets } from '../secrets.ts';
import { ProcessTransport } from '../transports/process-transport.ts';
import type { Phase } from './explanation.ts';
import { Failure } from './failure.ts';
import { explainHttpError } from './http-errors.ts';
import { explainProcessError } from './process-errors.ts';
import { explainProtocolError } from './protocol-errors.ts';

/** Turns any error of a connection into a failure that names the layer and a fix, with the entry's secrets masked. */
export function explain(error: unknown, phase: Phase, config: ServerConfig, transport: Transport | undefined): Failure {
  if (error instanceof Failure) return error;
  const child = transport instanceof ProcessTransport ? transport : undefined;
  const fromTransport = child
    ? explainProcessError(error, phase, config, child)
    : explainHttpError(error, phase, config);
  const { layer, message, fix, wasNotRun } = fromTransport ?? explainProtocolError(error, phase, child);
  const failure = new Failure(layer, maskSecrets(message, config.secrets), maskSecrets(fix, config.secrets));
  failure.isOutcomeUnknown = phase === 'tool' && !wasNotRun;
  return failure;
}
