// The request for a new profile, and what a change of profile does, whether or not it needed one.

import { isDeepStrictEqual } from 'node:util';
import type { Admin } from '../../accounts/people/admin-queries.ts';
import type { RequestKind } from '../../approvals/kinds.ts';
import { concludeReview, findOpenRound } from '../../approvals/rounds/queries.ts';
import { supersedePending } from '../../approvals/write-queries.ts';
import { madeBy } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Store } from '../../db/store.ts';
import { findImageFile } from '../images/queries.ts';
import { requirePerson, subjectOfPerson } from '../publishing/public-name.ts';
import { findRoute } from '../publishing/route-queries.ts';
import { accountHolder, followName, mayHaveAddress, moveTo } from './addresses.ts';
import { findProfile, type Profile, storeProfile } from './profile-queries.ts';

export interface ProfileInput {
  /** Says in the audit log whose profile it is. */
  email: string;
  profile: Profile;
}

export function requestsOf(adminId: string): { kind: string; subject: string } {
  return { kind: PROFILE.name, subject: subjectOfPerson(adminId) };
}

/** An upload URL that is still open has no file, and whoever holds it could send one after the approval. */
export async function isPictureMissing(store: Store, { picture }: Profile): Promise<boolean> {
  return picture !== null && !(await findImageFile(store, picture));
}

/** Why the person can't have this profile now. */
export async function findObstacle(store: Store, adminId: string, profile: Profile): Promise<Refusal | undefined> {
  const { address } = profile;
  if (await isPictureMissing(store, profile))
    return new Refusal('profile.picture_deleted', {}, 'conflict', 'picture_file');
  if (address && !(await mayHaveAddress(store, accountHolder(adminId), address)))
    return new Refusal('profile.address_taken', { address }, 'conflict', 'address');
  return undefined;
}

export async function requireNoObstacle(store: Store, adminId: string, profile: Profile): Promise<void> {
  const obstacle = await findObstacle(store, adminId, profile);
  if (obstacle) throw obstacle;
}

/** At most one new profile waits, and none outlives a change of profile. */
function supersedeRequests({ tx, at }: Change, adminId: string): Promise<void> {
  return supersedePending(tx, requestsOf(adminId), 'profile_changed', at);
}

/** From now on, the form and the inbox no longer show what the person last asked for. */
export async function endReview(current: Change, adminId: string): Promise<void> {
  await supersedeRequests(current, adminId);
  const round = await findOpenRound(current.tx, requestsOf(adminId));
  if (round) await concludeReview(current.tx, round, current.at);
}

export async function setProfile(current: Change, { id, email }: Admin, profile: Profile): Promise<void> {
  const { tx, actor, record } = current;
  await endReview(current, id);
  if (isDeepStrictEqual(profile, await findProfile(tx, id))) return;
  await storeProfile(tx, id, profile);
  if (profile.address) await moveTo(tx, accountHolder(id), profile.address);
  await followName(tx, id);
  await record('admin.profile', { email: madeBy(actor).admin_id === id ? undefined : email });
}

export const PROFILE: RequestKind<ProfileInput> = {
  name: 'profile',
  wording: {
    en: { verb: 'change the profile of', heading: 'Change a public profile: {title}' },
    ja: { verb: 'プロフィールの変更', heading: '公開プロフィールを変更：{title}' },
  },
  routeOf: findRoute,
  auditDetail: ({ input }) => ({ email: input.email }),
  async checkAsked(current, { subject, input }) {
    authorize(current.actor, 'account.edit');
    const { id, name } = await requirePerson(current.tx, subject);
    await requireNoObstacle(current.tx, id, input.profile);
    await supersedeRequests(current, id);
    return { title: name };
  },
  async requireCurrent(tx, { subject, input }) {
    await requireNoObstacle(tx, (await requirePerson(tx, subject)).id, input.profile);
  },
  async carryOut(current, { subject, input }) {
    await setProfile(current, await requirePerson(current.tx, subject), input.profile);
    return undefined;
  },
};
