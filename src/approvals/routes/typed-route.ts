// A route as people write it: each step is a role, or emails joined by commas.

import type { Admin } from '../../accounts/people/admin-queries.ts';
import { ROLES } from '../../audit/roles.ts';
import { Refusal } from '../../base/refusal.ts';
import { fold, quote } from '../../base/text.ts';
import type { Role } from '../../db/tables/accounts.ts';
import { problemOf } from './problems.ts';
import type { Route, Step } from './route.ts';

export const MAX_STEPS = 10;

export interface TypedRoute {
  steps: string[];
  notRequester: boolean;
}

export function parseStep(typed: string): { role: Role } | { emails: string[] } {
  const words = fold(typed).match(/[^\s,、]+/g) ?? [];
  const role = ROLES.find((known) => known === words.join());
  if (role) return { role };
  const areEmails = words.length > 0 && words.every((word) => word.includes('@'));
  if (!areEmails) throw new Refusal('route.bad_step', { text: quote(typed) });
  return { emails: words };
}

function readStep(typed: string, people: Admin[]): Step {
  const step = parseStep(typed);
  if ('role' in step) return step;
  const ids = step.emails.map((email) => {
    const admin = people.find((person) => person.email === email);
    if (!admin) throw new Refusal('admin.missing', { email: quote(email) });
    if (admin.disabled_at) throw new Refusal('admin.disabled', { email });
    return admin.id;
  });
  // Sorted, so that the same people in another order are no change of route.
  return { people: [...new Set(ids)].sort() };
}

/** Refuses one that nobody could complete. */
export function readRoute({ steps, notRequester }: TypedRoute, people: Admin[]): Route {
  if (!steps.length || steps.length > MAX_STEPS) throw new Refusal('route.step_count', { count: MAX_STEPS });
  const route = { steps: steps.map((step) => readStep(step, people)), notRequester };
  const problem = problemOf(route, people);
  if (problem?.isFatal) throw new Refusal('route.refused', { reason: problem.reason });
  return route;
}

/** For a route in a file, which may name people before they have joined. Those are left out. */
export function routeAmong({ steps, notRequester }: TypedRoute, people: Admin[]): Route {
  const idsOf = (emails: string[]): string[] => people.flatMap(({ id, email }) => (emails.includes(email) ? id : []));
  return {
    steps: steps.map(parseStep).map((step) => ('role' in step ? step : { people: idsOf(step.emails).sort() })),
    notRequester,
  };
}

export function namedIn(step: Step, people: Admin[]): Admin[] {
  return 'people' in step ? people.filter(({ id }) => step.people.includes(id)) : [];
}

export function writeStep(step: Step, people: Admin[]): string {
  return 'role' in step
    ? step.role
    : namedIn(step, people)
        .map(({ email }) => email)
        .join(',');
}
