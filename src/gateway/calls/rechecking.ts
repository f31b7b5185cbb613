// What has to be still true for a held call to be stamped, and to be sent.

import { findAdmins } from '../../accounts/people/admin-queries.ts';
import { agentOf } from '../../accounts/tokens/authentication.ts';
import { findToken } from '../../accounts/tokens/queries.ts';
import type { Approval } from '../../approvals/queries.ts';
import { findProgress } from '../../approvals/routes/progress.ts';
import { fills, type Route } from '../../approvals/routes/route.ts';
import { routeAmong } from '../../approvals/routes/typed-route.ts';
import { type Message, message } from '../../base/message.ts';
import { offersTool } from '../../client/config/server.ts';
import type { Store } from '../../db/store.ts';
import type { Gateway } from '../gateway.ts';
import { findPins } from '../pins/queries.ts';
import { rulingFor } from '../rules/ruling.ts';
import type { CallInput } from './held-call.ts';

export type Obstacle = 'server_changed' | 'definition_changed' | 'rule_changed';

/** The route on which this process's file and the stored pins hold the call now, or why they don't. */
export async function currentRoute(gateway: Gateway, store: Store, input: CallInput): Promise<Route | Obstacle> {
  const server = gateway.servers.get(input.server);
  if (server?.entry.destination !== input.destination) return 'server_changed';
  const pinned = (await findPins(store, input.server, server.pins))?.tools.get(input.tool);
  if (pinned?.fingerprint !== input.definition) return 'definition_changed';
  const { action, route } = rulingFor(server.entry, pinned.tool, input.arguments);
  // Also if it would pass now: the app's next repeat runs it, and it must not run here as well.
  if (action !== 'hold') return 'rule_changed';
  if (!offersTool(server.entry.config, input.tool)) return 'rule_changed';
  if (server.review.blocked.has(input.tool)) return 'rule_changed';
  return routeAmong(route, await findAdmins(store));
}

/** The token ends with its person's account, so this checks both. */
export async function isAskerActive(store: Store, { token_id }: Approval): Promise<boolean> {
  return token_id !== null && agentOf(await findToken(store, token_id)) !== undefined;
}

async function isFullyStamped(store: Store, approval: Approval, { steps, notRequester }: Route): Promise<boolean> {
  const { stamps, people } = await findProgress(store, approval);
  const stampers = stamps.map(({ admin_id }) => people.find(({ id }) => id === admin_id));
  const fillsEachStep = steps.every((step, index) => {
    const stamper = stampers[index];
    return stamper !== undefined && fills(stamper, step);
  });
  const hasAskersStamp = stamps.some(({ admin_id }) => admin_id === approval.admin_id);
  return approval.state === 'approved' && fillsEachStep && !(notRequester && hasAskersStamp);
}

/** Why an approved call may not be sent. Nothing if it may. */
export async function obstacleToSend(gateway: Gateway, store: Store, approval: Approval): Promise<Message | undefined> {
  const route = await currentRoute(gateway, store, approval.input as CallInput);
  if (typeof route === 'string') return message(`call.${route}`, {});
  if (!(await isAskerActive(store, approval))) return message('call.access_ended', {});
  if (!(await isFullyStamped(store, approval, route))) return message('call.stamps_ended', {});
  return undefined;
}
