import pino, { type DestinationStream, type Logger } from 'pino';
import type { Message } from './message.ts';
import { inEnglish, message } from './message.ts';
import { Outage } from './outage.ts';
import { randomHex } from './secrets.ts';

export type Log = Logger;

/** Only these parts: a driver's error can also carry the values of a row. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, code, stack, cause } = error as NodeJS.ErrnoException;
  return { type: name, message, code, stack, cause: cause === undefined ? undefined : describeError(cause) };
}

/** The log may be on the disk that is full. Up to a megabyte then waits for room, and the server goes on. */
function standardError(): DestinationStream {
  return pino.destination({ dest: 2, sync: true, maxLength: 2 ** 20 }).on('error', () => {});
}

/** JSON lines on stderr, because stdout belongs to results and to the stdio transport. */
export function createLog(destination: DestinationStream = standardError()): Log {
  return pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describeError } },
    destination,
  );
}

/** Logs an unexpected error, and returns the only message about it that a caller may see. */
export function logUnexpected(log: Log, error: unknown): Message {
  const errorId = randomHex(6);
  log.error({ errorId, err: error }, 'unexpected error');
  const what = error instanceof Outage ? error.reason : message('failure.unexpected', {});
  return message('failure.logged', { what, id: errorId });
}

export function reportUnexpected(log: Log, error: unknown): string {
  return inEnglish(logUnexpected(log, error));
}

export function statusOfUnexpected(error: unknown): 500 | 503 {
  return error instanceof Outage ? 503 : 500;
}

/** For work that a timer repeats: logs the first error of an outage, and not one for each run. */
export function reportingOnce(log: Log, work: () => Promise<void>): () => Promise<void> {
  let isFailing = false;
  return async () => {
    try {
      await work();
      isFailing = false;
    } catch (error) {
      if (!isFailing) reportUnexpected(log, error);
      isFailing = true;
    }
  };
}
