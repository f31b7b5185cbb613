import { isDeepStrictEqual } from 'node:util';
import { askWithin } from '../../../approvals/asking.ts';
import type { RequestKinds } from '../../../approvals/kinds.ts';
import { cleanNote } from '../../../approvals/notes.ts';
import { type Approval, findPending } from '../../../approvals/queries.ts';
import { findReturned } from '../../../approvals/rounds/queries.ts';
import type { Actor, Writer } from '../../../audit/actor.ts';
import { type Change, change } from '../../../audit/change.ts';
import { authorize } from '../../../audit/permissions.ts';
import { sha256 } from '../../../base/secrets.ts';
import { after, DAY } from '../../../base/time.ts';
import type { Store } from '../../../db/store.ts';
import { includesRevision } from '../../articles/fixes/queries.ts';
import { requireArticle, requireArticleRevision } from '../../articles/queries/articles.ts';
import type { Blog } from '../../blog.ts';
import { BATCH_ACTION, type BatchEntry, type BatchInput, entriesOf } from '../requests/article-requests.ts';
import { type PlannedEntry, planBatch } from './plan.ts';
import { findLastTakeDown } from './queries.ts';

const ANSWERED_WITHIN = 30 * DAY;

export type RevisionRef = Pick<BatchEntry, 'id' | 'revision'>;

/** Whether it has every revision of the earlier request, or a later one, and so can take its place with nothing lost. */
async function includesAll(store: Store, { articles }: BatchInput, earlier: Approval): Promise<boolean> {
  for (const { id, revision } of entriesOf(earlier).asked) {
    let isIncluded = false;
    for (const entry of articles.filter((other) => other.id === id))
      isIncluded ||= await includesRevision(store, await requireArticleRevision(store, id, entry.revision), revision);
    if (!isIncluded) return false;
  }
  return true;
}

/** One that answers a rejection is the next round of that review, even if it names some articles more or fewer. */
async function subjectFor({ tx, at, actor }: Change<Writer>, kinds: RequestKinds, input: BatchInput): Promise<string> {
  const pending = await findPending(tx, { kind: BATCH_ACTION }, at);
  const same = pending.find((other) => isDeepStrictEqual(other.input, input));
  if (same) return same.subject;

  const ids = new Set(input.articles.map(({ id }) => id));
  const isMostlySame = (other: Approval): boolean => {
    const theirs = new Set(entriesOf(other).asked.map(({ id }) => id));
    return 2 * [...theirs].filter((id) => ids.has(id)).length >= Math.max(theirs.size, ids.size);
  };
  const returned = await findReturned(tx, kinds, actor.adminId, after(at, -ANSWERED_WITHIN));
  const own = pending.filter(({ admin_id }) => admin_id === actor.adminId);
  let covered: Approval | undefined;
  for (const other of own.filter(isMostlySame)) if (await includesAll(tx, input, other)) covered = other;
  const earlierRound = covered ?? returned.find(isMostlySame);
  return earlierRound?.subject ?? `articles:${sha256(JSON.stringify([at, input])).slice(0, 16)}`;
}

export async function askForBatch(
  current: Change<Writer>,
  kinds: RequestKinds,
  wanted: RevisionRef[],
  { title, note }: { title?: string; note?: string | null },
): Promise<Approval> {
  const distinct = new Map(wanted.map((entry) => [`${entry.id} ${entry.revision}`, entry]));
  const articles: BatchEntry[] = [];
  for (const { id, revision } of [...distinct.values()].sort((a, b) => a.id - b.id || a.revision - b.revision)) {
    const { live_revision } = await requireArticle(current.tx, id);
    articles.push({ id, revision, live_revision, taken_down: await findLastTakeDown(current.tx, id) });
  }
  const input = { articles, ...(title && { title }) };
  return askWithin(current, kinds, BATCH_ACTION, { subject: await subjectFor(current, kinds, input), input }, note);
}

export async function askToPublishAll(
  blog: Blog,
  asker: Writer,
  { articles, note }: { articles: RevisionRef[]; note?: string },
): Promise<Approval> {
  authorize(asker, 'requests.ask');
  const cleaned = await cleanNote(note);
  return change(blog, asker, (current) => askForBatch(current, blog.kinds, articles, { note: cleaned }));
}

export async function getPlan(blog: Blog, actor: Actor, approval: Approval): Promise<PlannedEntry[]> {
  authorize(actor, 'requests.read');
  return planBatch(blog, entriesOf(approval).asked);
}
