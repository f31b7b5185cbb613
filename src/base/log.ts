import { randomBytes } from 'node:crypto';
import { type DestinationStream, type Logger, pino } from 'pino';

export type Log = Logger;

/** JSON lines on stderr, because stdout belongs to results and to the stdio transport. */
export function createLog(destination: DestinationStream = process.stderr): Log {
  return pino({ base: null, timestamp: pino.stdTimeFunctions.isoTime }, destination);
}

/** Logs an unexpected error, and returns the only words about it that a caller may see. */
export function reportUnexpected(log: Log, error: unknown): string {
  const errorId = randomBytes(6).toString('hex');
  log.error({ errorId, err: error }, 'unexpected error');
  return `The server failed unexpectedly. Its operator can find the cause in the log under error id ${errorId}.`;
}
