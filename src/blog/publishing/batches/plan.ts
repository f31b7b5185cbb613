// What approving a request for many articles would do to each of them, as things stand now.

import { type Message, message } from '../../../base/message.ts';
import { sha256 } from '../../../base/secrets.ts';
import type { Store } from '../../../db/store.ts';
import { findFixedRevisions, findFixedText, type PublicText } from '../../articles/fixes/queries.ts';
import { type Article, findArticle } from '../../articles/queries/articles.ts';
import { type Revision, requireRevision } from '../../articles/queries/revisions.ts';
import { obstaclesTo } from '../readiness.ts';
import { type BatchEntry, bylineStateOf, publicStateOf } from '../requests/article-requests.ts';
import { findLastTakeDown } from './queries.ts';

export interface PlannedEntry extends BatchEntry {
  /** Missing once it has been erased. */
  found?: { article: Article; revision: Revision };
  /** A fix of the scheduled text takes that text's place and time. `nothing`: readers get it, or its like, already. */
  becomes: PublicText | 'nothing';
  /** It becomes nothing because the text that it fixes is gone. */
  isUnused?: boolean;
  /** While there is one, the article has to be left out. */
  obstacles: Message[];
}

/** Whether that revision, or a later fix that builds on it, is live or scheduled. */
async function isApproved(store: Store, article: Article, revision: Revision): Promise<boolean> {
  if (revision.number === article.live_revision) return true;
  if (revision.fix_of === null) return false;
  for (const number of [article.live_revision, article.scheduled_revision]) {
    if (number === null) continue;
    const included = [number, ...(await findFixedRevisions(store, await requireRevision(store, article, number)))];
    if (included.includes(revision.number)) return true;
  }
  return false;
}

async function planEntry(store: Store, entry: BatchEntry): Promise<PlannedEntry> {
  const { id } = entry;
  const article = await findArticle(store, id);
  if (!article) return { ...entry, becomes: 'live', obstacles: [message('batch.erased', {})] };
  const revision = await requireRevision(store, article, entry.revision);
  const known = { ...entry, found: { article, revision } };
  if (article.status === 'trashed') return { ...known, becomes: 'live', obstacles: [message('batch.trashed', {})] };
  if (await isApproved(store, article, revision)) return { ...known, becomes: 'nothing', obstacles: [] };

  const fixed = await findFixedText(store, article, revision);
  const wasTakenDown = article.status === 'draft' && (await findLastTakeDown(store, id)) !== entry.taken_down;
  const hasLiveChanged = article.live_revision !== entry.live_revision || wasTakenDown;
  const isOutdated = revision.fix_of === null ? hasLiveChanged : !fixed;
  const outdated = message(article.status === 'draft' ? 'batch.taken_down' : 'batch.outdated', {
    number: entry.revision,
  });
  return {
    ...known,
    becomes: fixed ?? 'live',
    obstacles: isOutdated ? [outdated] : await obstaclesTo(store, revision),
  };
}

/** An article may be named twice only for a fix of its live text and one of its scheduled text. */
function planPair(one: PlannedEntry, other: PlannedEntry): void {
  const areFixes = [one, other].every(({ found }) => !found || found.revision.fix_of !== null);
  const [blocked, ...alsoBlocked] = [one, other].filter(({ obstacles }) => obstacles.length);
  const free = blocked === one ? other : one;
  // The schedule has come due or has ended, so one of the two texts needs its fix no more.
  const isOvertaken =
    areFixes && blocked?.obstacles[0]?.key === 'batch.outdated' && !alsoBlocked.length && free.becomes === 'live';
  const replaceSameText = one.becomes === other.becomes && one.becomes !== 'nothing';
  if (isOvertaken) Object.assign(blocked, { becomes: 'nothing', isUnused: true, obstacles: [] });
  else if (!blocked && (!areFixes || replaceSameText)) other.obstacles.push(message('batch.twice', {}));
}

export async function planBatch(store: Store, entries: BatchEntry[]): Promise<PlannedEntry[]> {
  const plan: PlannedEntry[] = [];
  const byArticle = new Map<number, PlannedEntry[]>();
  const slugHolders = new Map<string, number>();
  for (const entry of entries) {
    const planned = await planEntry(store, entry);
    const earlier = byArticle.get(entry.id) ?? [];
    for (const other of earlier.slice(0, 2)) planPair(other, planned);
    byArticle.set(entry.id, [...earlier, planned]);
    plan.push(planned);
    if (!planned.found || planned.obstacles.length) continue;

    const { slug } = planned.found.revision;
    const holder = slugHolders.get(slug) ?? entry.id;
    slugHolders.set(slug, holder);
    if (holder !== entry.id) planned.obstacles.push(message('publish.slug_taken', { slug, id: holder }));
  }
  return plan;
}

/** Differs after any change to what the request's page compares with, or shows of an author and a date. */
export function batchStateOf(plan: PlannedEntry[]): string {
  const stateOf = (article: Article): string[] => [article.status, publicStateOf(article), bylineStateOf(article)];
  return sha256(JSON.stringify(plan.map(({ found }) => found && stateOf(found.article))));
}
