import type { RequestKind } from '../../approvals/kinds.ts';
import { findPending } from '../../approvals/queries.ts';
import { followChangedRoutes } from '../../approvals/routes/clearing.ts';
import type { Route } from '../../approvals/routes/route.ts';
import { supersedePending } from '../../approvals/write-queries.ts';
import type { Change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { oneLine } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import type { Gateway } from '../gateway.ts';
import { CALL_KIND, type CallInput, summaryOf } from './held-call.ts';
import { currentRoute } from './rechecking.ts';
import { queue } from './stages.ts';

/** Keeps a request from being approved until it is superseded. */
const UNSTAMPABLE: Route = { steps: [{ people: [] }], notRequester: false };

export function callKind(gateway: Gateway): RequestKind<CallInput> {
  async function requireRoute(store: Store, input: CallInput): Promise<Route> {
    const route = await currentRoute(gateway, store, input);
    if (typeof route === 'string') throw new Refusal(`call.${route}`, {}, 'conflict');
    return route;
  }

  return {
    name: CALL_KIND,
    wording: {
      en: { verb: 'run', heading: 'Run {title}' },
      ja: { verb: '実行', heading: '{title} を実行' },
    },
    // Arguments can be long, and a person has to read them.
    maxPending: 50,
    auditDetail: ({ input: { server, tool } }) => ({ server, tool }),
    summaryOf: ({ input }) => summaryOf(input),
    async checkAsked({ tx }, { input }) {
      await requireRoute(tx, input);
      // Without the arguments, since the title also goes to the team's chat.
      return { title: oneLine(`${input.server}: ${input.tool}`).toWellFormed() };
    },
    async routeOf(store, { input }) {
      const route = await currentRoute(gateway, store, input);
      return typeof route === 'string' ? UNSTAMPABLE : route;
    },
    requireCurrent: async (tx, { input }) => void (await requireRoute(tx, input)),
    carryOut: async (current, { id }) => void (await queue(gateway, current, id)),
  };
}

/** After the file, the pins or the people have changed: ends the requests that no longer apply, and reroutes the rest. */
export async function reconcilePending(gateway: Gateway, current: Change): Promise<void> {
  const { tx, at } = current;
  for (const { id, input } of await findPending(tx, { kind: CALL_KIND }, at)) {
    const route = await currentRoute(gateway, tx, input as CallInput);
    if (typeof route === 'string') await supersedePending(tx, { id }, route, at);
  }
  await followChangedRoutes(current, gateway.kinds);
}
