import type { Admin } from '../../accounts/people/admin-queries.ts';
import type { Message } from '../../base/message.ts';
import { message } from '../../base/message.ts';
import type { Route } from './route.ts';
import { canComplete, fills } from './route.ts';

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
  if (!route.notRequester) return undefined;
  const enabled = people.filter(({ disabled_at }) => !disabled_at);
  const othersThan = (asker: Admin): Admin[] => enabled.filter((admin) => admin !== asker);
  const blocked = enabled.filter((asker) => !canComplete(steps, othersThan(asker)));
  if (!blocked.length) return undefined;
  if (blocked.length === enabled.length) return { isFatal: true, reason: message('route.too_few_others', {}) };
  return {
    isFatal: false,
    reason: message('route.blocks_some', { emails: blocked.map(({ email }) => email).join(', ') }),
  };
}
