import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type Log, reportUnexpected } from '../../base/log.ts';
import { Refusal, type RefusalKind } from '../../base/refusal.ts';

export interface Failure {
  status: ContentfulStatusCode;
  title: string;
  message: string;
}

const KINDS: Record<RefusalKind, Omit<Failure, 'message'>> = {
  invalid: { status: 400, title: 'That did not work' },
  forbidden: { status: 403, title: 'Not allowed' },
  not_found: { status: 404, title: 'Not found' },
  conflict: { status: 409, title: 'Nothing was changed' },
  upstream: { status: 502, title: 'Another service failed' },
  too_large: { status: 413, title: 'Too large' },
};

/** What a web page may say about an error. */
export function failureOf(error: unknown, log: Log): Failure {
  if (error instanceof Refusal) return { ...KINDS[error.kind], message: error.message };
  return { status: 500, title: 'Something went wrong', message: reportUnexpected(log, error) };
}

export function statusOf(refusal: Refusal): ContentfulStatusCode {
  return KINDS[refusal.kind].status;
}

export function noSuchPage(): Refusal {
  return new Refusal('There is no page at this address.', 'not_found');
}
