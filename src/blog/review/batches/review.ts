// Everything that a person is shown before many articles go live together.

import type { Approval } from '../../../approvals/queries.ts';
import type { Person } from '../../../audit/actor.ts';
import { authorize } from '../../../audit/permissions.ts';
import type { Message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Content } from '../../articles/content.ts';
import { findFixedText } from '../../articles/fixes/queries.ts';
import { requireRevision } from '../../articles/queries/revisions.ts';
import type { Blog } from '../../blog.ts';
import { findOrigins } from '../../images/host-queries.ts';
import { batchStateOf, type PlannedEntry, planBatch } from '../../publishing/batches/plan.ts';
import {
  type ArticleRequest,
  type BatchEntry,
  type BatchInput,
  entriesOf,
} from '../../publishing/requests/article-requests.ts';
import { endsSchedule } from '../../publishing/transitions.ts';
import { findSite } from '../../settings/queries.ts';
import { mapOnThreads } from '../../worker/pool.ts';
import type { Concerns } from '../concerns.ts';
import { findRejectionsOf } from '../rejections.ts';
import { type Review, reviewRevision } from '../review.ts';
import { type Comparison, compareRevisions, findNewCautions, findNewConcerns } from './comparing.ts';
import { type Grouping, groupChanges } from './grouping.ts';

/** These last until the article's state changes, and then `seen` refuses the page. So their text need not be shown. */
const LASTING_OBSTACLES = ['batch.trashed', 'batch.taken_down', 'batch.outdated'];

export interface ReviewedEntry extends PlannedEntry {
  /** With the text that it replaces. */
  comparison?: Comparison;
  /** That text with the groups' changes made. What differs between this and the new text is shown whole. */
  withGroups?: Content;
  /** For an article that readers don't have. */
  whole?: Review;
  /** Why it can't be shown, and so must be left out. */
  unreadable?: Message;
  concerns?: Concerns;
  cautions: Message[];
  rejections: ArticleRequest[];
  /** What becomes of a scheduled text that is not in the request. */
  otherSchedule?: 'ends' | 'replaces_it';
}

export interface BatchReview extends Pick<Grouping<Comparison>, 'words' | 'topics'> {
  entries: ReviewedEntry[];
  seen: string;
}

function isScheduledText({ becomes, revision, found }: PlannedEntry): boolean {
  return becomes === 'scheduled' || (becomes === 'nothing' && revision === found?.article.scheduled_revision);
}

/** A text that is too complex must not keep the page from opening. */
function forEachEntry(entries: ReviewedEntry[], read: (entry: ReviewedEntry) => Promise<void>): Promise<unknown> {
  return mapOnThreads(entries, (entry) =>
    read(entry).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      entry.unreadable = error.reason;
    }),
  );
}

export async function reviewBatch(blog: Blog, person: Person, approval: Approval): Promise<BatchReview> {
  authorize(person, 'articles.review');
  const { articles, title } = approval.input as BatchInput;
  const [plan, site, origins] = [await planBatch(blog, articles), await findSite(blog), await findOrigins(blog)];
  const entries: ReviewedEntry[] = plan.map((entry) => ({ ...entry, cautions: [], rejections: [] }));
  const rescheduled = new Set(plan.filter(isScheduledText).map(({ id }) => id));

  await forEachEntry(entries, async (entry) => {
    const { id, found, becomes, obstacles } = entry;
    if (!found || becomes === 'nothing' || obstacles.some(({ key }) => LASTING_OBSTACLES.includes(key))) return;
    const { article, revision } = found;
    const oldNumber = article[`${becomes}_revision`];
    const old = oldNumber === null ? undefined : await requireRevision(blog, article, oldNumber);
    if (article.scheduled_revision !== null && !rescheduled.has(id)) {
      const isEnded = await endsSchedule(blog, article, revision, await findFixedText(blog, article, revision));
      entry.otherSchedule = isEnded ? 'ends' : 'replaces_it';
    }
    // With the same body, a rejection of what is public by now would be found again for every change of a topic.
    const isNews = (rejection: ArticleRequest): boolean =>
      old?.body !== revision.body || (rejection.article_id === id && (rejection.revision ?? 0) > old.number);
    entry.rejections = (await findRejectionsOf(blog, revision)).filter(isNews);
    if (old) entry.comparison = await compareRevisions(blog, old, revision, origins);
    else entry.whole = await reviewRevision(blog, person, id, revision.number);
  });

  const { words, topics, withGroups } = groupChanges(
    entries.flatMap(({ comparison }) => comparison ?? []),
    title,
  );
  await forEachEntry(entries, async (entry) => {
    const { comparison, whole } = entry;
    if (whole) Object.assign(entry, { concerns: whole.concerns, cautions: whole.cautions });
    entry.withGroups = comparison && withGroups.get(comparison);
    if (!comparison || !entry.withGroups) return;
    entry.concerns = await findNewConcerns(blog, site, comparison, entry.withGroups);
    entry.cautions = await findNewCautions(comparison, blog);
  });
  return { entries, words, topics, seen: batchStateOf(plan) };
}

export interface ListedEntry extends PlannedEntry {
  isLeftOut: boolean;
}

/** A request's articles as they are now, without their changes. */
export async function listBatch(
  blog: Blog,
  person: Person,
  approval: Approval,
  isWanted: (entry: BatchEntry & { isLeftOut: boolean }) => boolean = () => true,
): Promise<ListedEntry[]> {
  authorize(person, 'articles.review');
  const { asked, kept } = entriesOf(approval);
  const keptIds = new Set(kept.map(({ id }) => id));
  const marked = <Entry extends BatchEntry>(entry: Entry): Entry & { isLeftOut: boolean } => ({
    ...entry,
    isLeftOut: !keptIds.has(entry.id),
  });
  return (await planBatch(blog, asked.map(marked).filter(isWanted))).map(marked);
}
