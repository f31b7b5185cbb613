import type { Admin } from '../../accounts/people/admin-queries.ts';
import type { Message } from '../../base/message.ts';
import { message } from '../../base/message.ts';
import type { Route } from './route.ts';
import { blockedAskers, canComplete, fills } from './route.ts';

export interface RouteProblem {
  /** No request at all could be approved. Otherwise only those of some people couldn't. */
  isFatal: boolean;
  reason: Message;
}

export function problemOf(route: Route, people: Admin[]): RouteProblem | undefined {
  const { steps } = route;
  const unfilled = steps.findIndex((step) => !people.some((admin) => fills(admin, step)));
  if (unfilled >= 0) return { isFatal: true, reason: message('route.nobody_fills', { step: unfilled + 1 }) };
  if (!canComplete(steps, people)) return { isFatal: true, reason: message('route.too_few', {}) };
  const blocked = blockedAskers(route, people);
  if (!blocked.length) return undefined;
  const isEveryone = people.every((admin) => admin.disabled_at || blocked.includes(admin));
  if (isEveryone) return { isFatal: true, reason: message('route.too_few_others', {}) };
  return {
    isFatal: false,
    reason: message('route.blocks_some', { emails: blocked.map(({ email }) => email).join(', ') }),
  };
}
