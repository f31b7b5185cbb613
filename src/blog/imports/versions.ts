// The revisions that a post becomes, and which of them readers get.

import type { Operator } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { inEnglish } from '../../base/message.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import { addRevision, type NextRevision } from '../articles/add-revision.ts';
import type { Article } from '../articles/articles.ts';
import { isSameContent } from '../articles/content.ts';
import { areSamePreviews, type LinkPreview } from '../articles/link-previews.ts';
import { requireArticle, updateArticleRow } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import { obstaclesTo } from '../publishing/readiness.ts';
import { supersedeForNewRevision } from '../publishing/requests/request-queries.ts';
import { goLive, schedule, takeDown } from '../publishing/transitions.ts';

export interface Version extends Pick<NextRevision, 'content' | 'examined'> {
  link_previews: LinkPreview[];
  goesLive: boolean;
  /** When it went live, or will. */
  liveFrom?: Instant;
}

/** Whether they are the article's newest revisions already. */
export async function isStored(store: Store, article: Article, versions: Version[]): Promise<boolean> {
  const first = article.newest_revision - versions.length + 1;
  if (first < 1) return false;
  for (const [index, { content, link_previews }] of versions.entries()) {
    const stored = await requireRevision(store, article, first + index);
    if (!isSameContent(content, stored) || !areSamePreviews(link_previews, stored.link_previews)) return false;
  }
  return true;
}

export async function addVersions(
  current: Change<Operator>,
  id: number,
  before: Article | undefined,
  versions: Version[],
): Promise<void> {
  for (const [index, { content, examined, link_previews }] of versions.entries()) {
    const number = (before?.newest_revision ?? 0) + index + 1;
    await addRevision(current, current.actor, { id, number, content, examined, link_previews });
    await updateArticleRow(current.tx, id, { newest_revision: number });
    await current.record('article.import', { article_id: id, revision: number });
  }
  if (before) await supersedeForNewRevision(current, id);
}

/** Where the file's dates don't count, an article is updated when its file is edited, and not by a better conversion. */
function timeOf({ liveFrom }: Version, article: Article, isEdited: boolean, now: Instant): Instant {
  if (liveFrom && (liveFrom > now || !article.date_corrected)) return liveFrom;
  return isEdited ? now : (article.live_at ?? now);
}

/** Takes the article down if these versions don't keep it live or scheduled. Gives whether it did. */
export async function takeDownIfWithdrawn(
  current: Change<Operator>,
  id: number,
  versions: Version[],
): Promise<boolean> {
  const { tx, at } = current;
  const before = await requireArticle(tx, id);
  const isLiveNow = versions.some(({ goesLive, liveFrom = at }) => goesLive && liveFrom <= at);
  const isScheduled = versions.some(({ goesLive, liveFrom = at }) => goesLive && liveFrom > at);
  const isWithdrawn =
    before.status === 'published' ? !isLiveNow : before.status === 'scheduled' && !isLiveNow && !isScheduled;
  if (isWithdrawn) await takeDown(current, before);
  return isWithdrawn;
}

/** Publishes or schedules the article's newest revisions, which are these versions, as the old site had them. */
export async function publishVersions(
  current: Change<Operator>,
  id: number,
  versions: Version[],
  isEdited: boolean,
): Promise<{ hasChanged: boolean; obstacles: string[] }> {
  const { tx, at } = current;
  const result = { hasChanged: false, obstacles: [] as string[] };
  // The live one first: going live would end the schedule of an earlier revision, such as one from before a fix.
  const isLater = ({ liveFrom = at }: Version): number => Number(liveFrom > at);
  for (const [index, version] of [...versions.entries()].sort(([, one], [, other]) => isLater(one) - isLater(other))) {
    if (!version.goesLive) continue;
    const article = await requireArticle(tx, id);
    const number = article.newest_revision - versions.length + index + 1;
    const time = timeOf(version, article, isEdited, at);
    const [revisionNow, timeNow] =
      time > at ? [article.scheduled_revision, article.scheduled_at] : [article.live_revision, article.live_at];
    if (revisionNow === number && timeNow === time) continue;
    const obstacles = await obstaclesTo(tx, await requireRevision(tx, article, number));
    if (obstacles.length) result.obstacles.push(`It could not go live. ${obstacles.map(inEnglish).join(' ')}`);
    else if (time > at) await schedule(current, article, number, time);
    else await goLive(current, article, number, { since: time });
    result.hasChanged ||= !obstacles.length;
  }
  return result;
}
