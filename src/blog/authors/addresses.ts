// An author gets an address with their first live article, so that neither a new account nor a draft takes one.
// It stays theirs for good, and leads to their present one.

import type { Store } from '../../db/store.ts';
import { topicSlug } from '../articles/topic-names.ts';
import { findAddress, findPresentAddresses, type Holder, saveAddress } from './address-queries.ts';
import { type Credit, findBylines, findLiveCredit, findNameIfPublished } from './article-queries.ts';
import { findProfile, updatePublicPictures } from './profile-queries.ts';

/** An imported name may be of any length, and PostgreSQL indexes at most 2,700 bytes. */
const MAX_SLUG_LENGTH = 600;

function slugOfName(name: string): string {
  const slug = topicSlug(name);
  // A browser takes dots for a step along the path.
  return /^\.*$/.test(slug) ? 'author' : slug.slice(0, MAX_SLUG_LENGTH).toWellFormed();
}

export const accountHolder = (admin_id: string): Holder => ({ admin_id, name_key: null });

/** Bylines that differ only in case or width are one author. */
export function holderOf({ author_id, byline }: Credit): Holder | undefined {
  if (byline !== null) return byline ? { admin_id: null, name_key: slugOfName(byline) } : undefined;
  return author_id ? accountHolder(author_id) : undefined;
}

export function isSameHolder(one: Holder, other: Holder): boolean {
  return one.admin_id === other.admin_id && one.name_key === other.name_key;
}

export async function bylinesOf(store: Store, { name_key }: Holder): Promise<string[]> {
  return name_key === null ? [] : (await findBylines(store)).filter((byline) => slugOfName(byline) === name_key);
}

/** A byline's address is free once no article has that byline, as when all were moved to their writer's account. */
export async function mayHaveAddress(store: Store, holder: Holder, slug: string): Promise<boolean> {
  const address = await findAddress(store, slug);
  if (!address || isSameHolder(address, holder)) return true;
  if (address.admin_id !== null) return false;
  return (await bylinesOf(store, address)).length === 0;
}

/** With a number, if another author has or had the name's own address. */
export async function addressFromName(store: Store, holder: Holder, name: string): Promise<string> {
  const plain = slugOfName(name);
  if (await mayHaveAddress(store, holder, plain)) return plain;
  for (let number = 2; ; number++) {
    const address = await findAddress(store, `${plain}-${number}`);
    if (!address || isSameHolder(address, holder)) return `${plain}-${number}`;
  }
}

export function moveTo(tx: Store, holder: Holder, slug: string): Promise<void> {
  return saveAddress(tx, { ...holder, slug, is_present: 1 });
}

/** Gives the account the address of its name. If they chose another, that stays, and the name's leads there. */
export async function followName(tx: Store, adminId: string): Promise<void> {
  const name = await findNameIfPublished(tx, adminId);
  if (name === undefined) return;
  const holder = accountHolder(adminId);
  const { address: chosen } = await findProfile(tx, adminId);
  if (!chosen) return moveTo(tx, holder, await addressFromName(tx, holder, name));
  const slug = slugOfName(name);
  if (slug !== chosen && (await mayHaveAddress(tx, holder, slug)))
    await saveAddress(tx, { ...holder, slug, is_present: 0 });
}

/** For an article that has gone live or down, or has another author. */
export async function updateAuthorPages(tx: Store, articleId: number): Promise<void> {
  await updatePublicPictures(tx);
  const credit = await findLiveCredit(tx, articleId);
  const holder = credit && holderOf(credit);
  if (!holder) return;
  if (holder.admin_id) return followName(tx, holder.admin_id);
  const [present] = await findPresentAddresses(tx, [holder]);
  if (!present) await moveTo(tx, holder, await addressFromName(tx, holder, credit.author_name));
}
