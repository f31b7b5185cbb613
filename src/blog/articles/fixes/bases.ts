// Which revisions a fix of what readers get starts from.

import type { Writer } from '../../../audit/actor.ts';
import { after, DAY, now } from '../../../base/time.ts';
import type { Store } from '../../../db/store.ts';
import { findRequestsNaming } from '../../publishing/requests/subject-queries.ts';
import type { Article } from '../queries/articles.ts';
import { type Revision, requireRevision } from '../queries/revisions.ts';
import { findFixedText, findFixesBy, type PublicText } from './queries.ts';

const FIXES_SEARCHED = 10;

export type FixBases = Partial<Record<PublicText, Revision>> & { newest: Revision };

/** The writer's latest fix of that text, while it waits for approval, or is under a day old and not yet asked for. */
async function findOpenFix(
  store: Store,
  writer: Writer,
  article: Article,
  text: PublicText,
  needsRequest: boolean,
): Promise<number | undefined> {
  for (const fix of await findFixesBy(store, writer, article.id, FIXES_SEARCHED)) {
    if (fix.number === article.live_revision || fix.number === article.scheduled_revision) continue;
    if ((await findFixedText(store, article, fix)) !== text) continue;
    const requests = await findRequestsNaming(store, article.id, fix.number);
    const isOpen = requests.length
      ? requests.some(({ state }) => state === 'pending')
      : !needsRequest && after(fix.created_at, DAY) > now();
    return isOpen ? fix.number : undefined;
  }
  return undefined;
}

/** A second fix builds on the writer's own first, or publishing one of the two would undo the other. */
export async function findFixBases(
  store: Store,
  writer: Writer,
  article: Article,
  { needsRequest = false } = {},
): Promise<FixBases> {
  const bases: FixBases = { newest: await requireRevision(store, article) };
  for (const text of ['live', 'scheduled'] as const) {
    const approved = article[`${text}_revision`];
    if (approved === null) continue;
    const number = (await findOpenFix(store, writer, article, text, needsRequest)) ?? approved;
    bases[text] = number === article.newest_revision ? bases.newest : await requireRevision(store, article, number);
  }
  return bases;
}
