// The blog's route: who has to stamp before anything becomes public.

import { isDeepStrictEqual } from 'node:util';
import type { Admin } from '../../accounts/people/admin-queries.ts';
import { findAdmins } from '../../accounts/people/admin-queries.ts';
import { followChangedRoutes } from '../../approvals/routes/clearing.ts';
import { problemOf } from '../../approvals/routes/problems.ts';
import type { Route } from '../../approvals/routes/route.ts';
import { isTeam } from '../../approvals/routes/route.ts';
import type { TypedRoute } from '../../approvals/routes/typed-route.ts';
import { readRoute, writeStep } from '../../approvals/routes/typed-route.ts';
import type { Actor, Manager, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Message } from '../../base/message.ts';
import { message } from '../../base/message.ts';
import { saveSetting } from '../../db/setting-queries.ts';
import type { Blog } from '../blog.ts';
import { findRoute, needsOthers } from './route-queries.ts';

export interface BlogRoute {
  route: Route;
  people: Admin[];
  /** Why some requests, or all, could not be approved with today's people. */
  warning: Message | undefined;
  isBroken: boolean;
}

export async function getRoute(blog: Blog, actor: Actor): Promise<BlogRoute> {
  authorize(actor, 'routes.read');
  const [route, people] = [await findRoute(blog), await findAdmins(blog)];
  const problem = problemOf(route, people);
  return {
    route,
    people,
    isBroken: !!problem?.isFatal,
    warning: problem?.isFatal ? message('route.broken', { reason: problem.reason }) : problem?.reason,
  };
}

/** Pending requests move to the new route, and lose their stamps. */
export async function setRoute(blog: Blog, manager: Manager, typed: TypedRoute): Promise<void> {
  authorize(manager, 'routes.manage');
  return change(blog, manager, async (current) => {
    const { tx, record } = current;
    const people = await findAdmins(tx);
    const route = readRoute(typed, people);
    if (isDeepStrictEqual(route, await findRoute(tx))) return;
    await saveSetting(tx, 'route', JSON.stringify(route));
    await record('route.set', {
      steps: route.steps.map((step) => writeStep(step, people)),
      not_requester: route.notRequester,
    });
    await followChangedRoutes(current, blog.kinds);
  });
}

/** What a page offers this person: to publish by themselves, to ask for review, or both. */
export async function getPublishingOptions(
  blog: Blog,
  person: Person,
): Promise<{ canPublish: boolean; canAsk: boolean }> {
  authorize(person, 'routes.read');
  const canPublish = !(await needsOthers(blog, person));
  return { canPublish, canAsk: !canPublish || isTeam(await findAdmins(blog)) };
}
