// Readers see a person's name on their articles, so a new one follows the blog's route.

import { cleanName } from '../../accounts/names.ts';
import type { Admin } from '../../accounts/people/admin-queries.ts';
import { findAdmin, updateName } from '../../accounts/people/admin-queries.ts';
import { ask, withdraw } from '../../approvals/asking.ts';
import type { RequestKind } from '../../approvals/kinds.ts';
import type { Approval } from '../../approvals/queries.ts';
import { findPending } from '../../approvals/queries.ts';
import { supersedePending } from '../../approvals/write-queries.ts';
import type { Person } from '../../audit/actor.ts';
import { madeBy } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import { followName } from '../authors/addresses.ts';
import type { Blog } from '../blog.ts';
import { findRoute, needsOthers, requireEnoughAlone } from './route-queries.ts';

const SUBJECT_PREFIX = 'person:';

export interface RenameInput {
  name: string;
}

export function subjectOfPerson(adminId: string): string {
  return SUBJECT_PREFIX + adminId;
}

export async function requirePerson(store: Store, subject: string): Promise<Admin> {
  const admin = await findAdmin(store, 'id', subject.slice(SUBJECT_PREFIX.length));
  if (!admin) throw new Refusal('admin.missing', { email: subject }, 'not_found');
  return admin;
}

/** At most one new name waits, and none outlives a change of name. */
function supersedeRenames({ tx, at }: Change, subject: string): Promise<void> {
  return supersedePending(tx, { kind: RENAME.name, subject }, 'renamed', at);
}

async function setName(current: Change, subject: string, name: string): Promise<void> {
  const admin = await requirePerson(current.tx, subject);
  await supersedeRenames(current, subject);
  if (name === admin.name) return;
  const isOwnName = madeBy(current.actor).admin_id === admin.id;
  // First, so that a person's own entry is under the name that they had until now.
  await current.record('admin.rename', { email: isOwnName ? undefined : admin.email, name, old_name: admin.name });
  await updateName(current.tx, admin.id, name);
  await followName(current.tx, admin.id);
}

export const RENAME: RequestKind<RenameInput> = {
  name: 'rename',
  wording: {
    en: { verb: 'change a name', heading: 'Change a public name: {title}' },
    ja: { verb: '名前の変更', heading: '公開される名前を変更：{title}' },
  },
  routeOf: findRoute,
  auditDetail: ({ input }) => ({ name: input.name }),
  async checkAsked(current, { subject, input }) {
    await supersedeRenames(current, subject);
    return { title: `${(await requirePerson(current.tx, subject)).name} → ${input.name}` };
  },
  requireCurrent: async (tx, { subject }) => void (await requirePerson(tx, subject)),
  carryOut: async (current, { subject, input }) => void (await setName(current, subject, input.name)),
};

/** Gives a request where the route needs more than this person. Keeping the present name withdraws one. */
export async function rename(blog: Blog, person: Person, given: string): Promise<Approval | undefined> {
  authorize(person, 'account.edit');
  const name = await checkField('name', () => cleanName(given));
  const subject = subjectOfPerson(person.adminId);
  if (name === (await requirePerson(blog, subject)).name) {
    const pending = await getPendingRename(blog, person);
    if (pending) await withdraw(blog, person, pending.id);
    return undefined;
  }
  if (await needsOthers(blog, person)) return ask(blog, person, RENAME, { subject, input: { name } });
  await change(blog, person, async (current) => {
    await requireEnoughAlone(current);
    await setName(current, subject, name);
  });
  return undefined;
}

export async function getPendingRename(blog: Blog, person: Person): Promise<Approval | undefined> {
  authorize(person, 'account.edit');
  return (await findPending(blog, { kind: RENAME.name, subject: subjectOfPerson(person.adminId) }, now()))[0];
}
