// Readers see a person's profile, so a change to it follows the blog's route.

import { isDeepStrictEqual } from 'node:util';
import { requireAdmin } from '../../accounts/people/admin-queries.ts';
import { ask, withdrawPending } from '../../approvals/asking.ts';
import { type Approval, findPending } from '../../approvals/queries.ts';
import { findOpenRound } from '../../approvals/rounds/queries.ts';
import type { Manager, Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Message } from '../../base/message.ts';
import type { Blog } from '../blog.ts';
import { requirePerson, subjectOfPerson } from '../publishing/public-name.ts';
import { needsOthers, requireEnoughAlone } from '../publishing/route-queries.ts';
import { findPresentAddresses } from './address-queries.ts';
import { accountHolder } from './addresses.ts';
import { findNameIfPublished } from './article-queries.ts';
import { cleanProfile, type GivenProfile } from './profile-fields.ts';
import {
  endReview,
  findObstacle,
  isPictureMissing,
  PROFILE,
  type ProfileInput,
  requestsOf,
  requireNoObstacle,
  setProfile,
} from './profile-kind.ts';
import { EMPTY_PROFILE, findProfile, findProfiles, type Profile } from './profile-queries.ts';

export type { Profile };

export interface OwnProfile {
  /** What they asked for, if there is a `request`. Otherwise their present one. */
  profile: Profile;
  /** Their last request, if it is pending, was rejected or has expired. */
  request: Approval | undefined;
  /** Of their page, if they have one. */
  slug: string | undefined;
}

export interface ProfileReview {
  asked: Profile;
  isPictureMissing: boolean;
  /** What it would replace, while the request is pending. */
  present?: Profile;
  /** Why it can't be approved now. */
  obstacle?: Message;
  /** Of their page, if they have one. */
  slug: string | undefined;
}

function profileIn({ input }: Approval): Profile {
  return (input as ProfileInput).profile;
}

async function findPageSlug(store: Blog, adminId: string): Promise<string | undefined> {
  if ((await findNameIfPublished(store, adminId)) === undefined) return undefined;
  return (await findPresentAddresses(store, [accountHolder(adminId)]))[0]?.slug;
}

export async function getOwnProfile(blog: Blog, person: Person): Promise<OwnProfile> {
  authorize(person, 'account.edit');
  const latest = await findOpenRound(blog, requestsOf(person.adminId));
  const request = latest && ['pending', 'rejected', 'expired'].includes(latest.state) ? latest : undefined;
  const profile = request ? profileIn(request) : await findProfile(blog, person.adminId);
  const picture = (await isPictureMissing(blog, profile)) ? null : profile.picture;
  return { profile: { ...profile, picture }, request, slug: await findPageSlug(blog, person.adminId) };
}

/** Withdraws a pending request, or gives up one that was not approved. */
export async function discardProfileChanges(blog: Blog, person: Person): Promise<void> {
  authorize(person, 'account.edit');
  return change(blog, person, async (current) => {
    for (const pending of await findPending(current.tx, requestsOf(person.adminId), current.at))
      await withdrawPending(current, blog.kinds, pending);
    await endReview(current, person.adminId);
  });
}

/** Gives a request where the route needs more than this person. Keeping the present profile withdraws one. */
export async function saveProfile(blog: Blog, person: Person, given: GivenProfile): Promise<Approval | undefined> {
  authorize(person, 'account.edit');
  const profile = await cleanProfile(given);
  const subject = subjectOfPerson(person.adminId);
  const admin = await requirePerson(blog, subject);
  if (isDeepStrictEqual(profile, await findProfile(blog, admin.id))) {
    await discardProfileChanges(blog, person);
    return undefined;
  }
  if (await needsOthers(blog, person))
    return ask(blog, person, PROFILE, { subject, input: { email: admin.email, profile } });
  await change(blog, person, async (current) => {
    await requireEnoughAlone(current);
    await requireNoObstacle(current.tx, admin.id, profile);
    await setProfile(current, admin, profile);
  });
  return undefined;
}

export async function reviewProfile(blog: Blog, person: Person, approval: Approval): Promise<ProfileReview> {
  authorize(person, 'articles.review');
  const { id } = await requirePerson(blog, approval.subject);
  const asked = profileIn(approval);
  const review = { asked, isPictureMissing: await isPictureMissing(blog, asked), slug: await findPageSlug(blog, id) };
  if (approval.state !== 'pending') return review;
  return { ...review, present: await findProfile(blog, id), obstacle: (await findObstacle(blog, id, asked))?.reason };
}

/** Those who have something that `clearProfile` would remove. */
export async function listAdminIdsWithProfile(blog: Blog, manager: Manager): Promise<string[]> {
  authorize(manager, 'people.manage');
  return [...(await findProfiles(blog))].flatMap(([adminId, { picture, biography, links }]) =>
    picture || biography || links.length ? adminId : [],
  );
}

/** Like taking an article down, it needs no route. Their name, their articles and their address stay. */
export async function clearProfile(blog: Blog, manager: Manager, email: string): Promise<void> {
  authorize(manager, 'people.manage');
  return change(blog, manager, async (current) => {
    const admin = await requireAdmin(current.tx, email);
    const { address } = await findProfile(current.tx, admin.id);
    await setProfile(current, admin, { ...EMPTY_PROFILE, address });
  });
}
