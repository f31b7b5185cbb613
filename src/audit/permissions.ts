import { Refusal } from '../base/refusal.ts';
import type { Actor, Agent } from './actor.ts';

/** A token counts by its scope. */
type ActorKind = Exclude<Actor['kind'], 'agent'> | `${Agent['scope']} token`;

const ALLOWED = {
  'site.read': ['reader', 'person', 'operator', 'schedule', 'read token', 'write token'],
  'articles.read': ['person', 'operator', 'read token', 'write token'],
  'articles.write': ['person', 'operator', 'write token'],
  'articles.edit_by_hand': ['person'],
  'articles.review': ['person'],
  'articles.share': ['person'],
  'articles.publish': ['person', 'operator', 'schedule'],
  'trash.manage': ['person'],
  'images.delete': ['person'],
  'images.read_private': ['person', 'operator'],
  'requests.ask': ['write token'],
  'requests.read': ['person', 'read token', 'write token'],
  'requests.list': ['person'],
  'requests.decide': ['person'],
  'account.edit': ['person'],
  'people.manage': ['person', 'operator'],
  'tokens.manage': ['person', 'operator'],
  'settings.manage': ['person', 'operator'],
  'audit.read': ['person'],
  'audit.record': ['person', 'operator', 'schedule', 'write token'],
  'data.transfer': ['operator'],
  'server.run': ['operator', 'schedule'],
} satisfies Record<string, ActorKind[]>;

export type Permission = keyof typeof ALLOWED;

/** Says who may do what. Every use case calls it first. */
export function authorize(actor: Actor, permission: Permission): void {
  const allowed: ActorKind[] = ALLOWED[permission];
  const isToken = actor.kind === 'agent';
  if (allowed.includes(isToken ? `${actor.scope} token` : actor.kind)) return;
  if (isToken && allowed.includes('write token')) throw new Refusal('permission.read_only', {}, 'forbidden');
  if (isToken) throw new Refusal('permission.person_only', {}, 'forbidden');
  throw new Refusal('permission.denied', {}, 'forbidden');
}
