import type { Admin } from '../../accounts/people/admin-queries.ts';
import { isAtLeast, type Role } from '../../audit/roles.ts';

/** A role, which higher roles also fill, or the ids of people. Either way it takes one stamp. */
export type Step = { role: Role } | { people: string[] };

export interface Route {
  steps: Step[];
  /** Whoever asked, by hand or through an app, stamps no step. */
  notRequester: boolean;
}

export const ONE_EDITOR: Route = { steps: [{ role: 'editor' }], notRequester: false };

export function fills(admin: Admin, step: Step): boolean {
  if (admin.disabled_at) return false;
  return 'role' in step ? isAtLeast(admin.role, step.role) : step.people.includes(admin.id);
}

/** Whether each step can be given a different one of these people. That is a bipartite matching. */
export function canComplete(steps: Step[], people: Admin[]): boolean {
  const stepOf = new Map<Admin, Step>();
  function assign(step: Step, tried: Set<Admin>): boolean {
    for (const admin of people) {
      if (tried.has(admin) || !fills(admin, step)) continue;
      tried.add(admin);
      const earlier = stepOf.get(admin);
      if (earlier && !assign(earlier, tried)) continue;
      stepOf.set(admin, step);
      return true;
    }
    return false;
  }
  return steps.every((step) => assign(step, new Set()));
}

/** Whether whoever proposes something needs someone else, whatever their own role. */
export function needsTwoPeople({ steps, notRequester }: Route): boolean {
  return notRequester || steps.length > 1;
}

/** Whether this person's own stamp completes the route for something that they propose. */
export function isEnoughAlone(admin: Admin, route: Route): boolean {
  return !needsTwoPeople(route) && route.steps.every((step) => fills(admin, step));
}

/** With one person there is nobody to pass a request to, so pages and messages leave the route out. */
export function isTeam(people: Admin[]): boolean {
  return people.filter(({ disabled_at }) => !disabled_at).length > 1;
}
