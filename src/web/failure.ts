import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type Log, logUnexpected, statusOfUnexpected } from '../base/log.ts';
import { Refusal, type RefusalKind } from '../base/refusal.ts';
import { type Phrase, t, translate } from './language.ts';

export interface Failure {
  status: ContentfulStatusCode;
  title: string;
  message: string;
}

const KINDS: Record<RefusalKind, { status: ContentfulStatusCode; title: Phrase }> = {
  invalid: { status: 400, title: 'That did not work' },
  forbidden: { status: 403, title: 'Not allowed' },
  not_found: { status: 404, title: 'Not found' },
  conflict: { status: 409, title: 'Nothing was changed' },
  upstream: { status: 502, title: 'Another service failed' },
  too_large: { status: 413, title: 'Too large' },
};

/** What a web page may say about an error. */
export function failureOf(error: unknown, log: Log): Failure {
  const { status, title } =
    error instanceof Refusal
      ? KINDS[error.kind]
      : ({ status: statusOfUnexpected(error), title: 'Something went wrong' } as const);
  return {
    status,
    title: t(title),
    message: translate(error instanceof Refusal ? error.reason : logUnexpected(log, error)),
  };
}

export function statusOf(refusal: Refusal): ContentfulStatusCode {
  return KINDS[refusal.kind].status;
}

export function noSuchPage(): Refusal {
  return new Refusal('page.missing', {}, 'not_found');
}
