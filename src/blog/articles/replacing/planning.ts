// What a replacement would do to one article. Nothing here writes.
import type { Writer } from '../../../audit/actor.ts';
import type { Store } from '../../../db/store.ts';
import { type ArticleRequest, endsWithSave } from '../../publishing/requests/article-requests.ts';
import { findPendingAbout } from '../../publishing/requests/subject-queries.ts';
import { offloadFor } from '../../worker/pool.ts';
import { type Content, changeContent } from '../content.ts';
import { findFixBases } from '../fixes/bases.ts';
import { type PlannedRevision, planFix } from '../fixes/plan.ts';
import type { Article } from '../queries/articles.ts';
import { type Revision, requireRevision } from '../queries/revisions.ts';
import type { Replacement, Rewritten } from './rewrite.ts';

/** What an app has to know of an article, beside the count. `tools/replace-result.ts` explains each. */
export type Remark =
  | 'with_unpublished_work'
  | 'not_published'
  | 'under_review'
  | 'scheduled'
  | 'still_live'
  | 'with_earlier_fix'
  | 'drafts_changed'
  | 'drafts_not_changed';

export interface Entry {
  id: number;
  /** Of the revision that was read. */
  title: string;
  /** The revision that was read, and the one that is made of it. */
  base: number;
  revision: number;
  count: number;
  isScheduled: boolean;
}

export interface ArticlePlan {
  article: Article;
  revisions: PlannedRevision[];
  /** Those of the revisions that its caller may want to publish. */
  entries: Entry[];
  /** The writer's fixes that have the change already, while readers do not. */
  waiting: number[];
  remarks: Remark[];
  /** The writer's own pending requests that saving would end. */
  endedRequests: string[];
  /** Whether it is saved as a fix is, so that all other requests stay pending. */
  keepsRequests: boolean;
  /** For each text that is changed, or would be if it matched. The first is the one that was asked for. */
  results: Rewritten[];
}

interface Planning {
  store: Store;
  writer: Writer;
  article: Article;
  replacement: Replacement;
}

function rewrite({ writer, replacement }: Planning, base: Revision): Promise<Rewritten> {
  return offloadFor(writer, 'rewriteContent', base, replacement);
}

async function hasMatches(planning: Planning, number: number): Promise<boolean> {
  return (await rewrite(planning, await requireRevision(planning.store, planning.article, number))).count > 0;
}

function emptyPlan(article: Article, results: Rewritten[]): ArticlePlan {
  return {
    article,
    results,
    revisions: [],
    entries: [],
    waiting: [],
    remarks: [],
    endedRequests: [],
    keepsRequests: true,
  };
}

/** What else would reach readers if the newest revision were published. */
function remarksOnNewest({ newest_revision, live_revision, scheduled_revision }: Article): Remark[] {
  if (newest_revision === live_revision) return scheduled_revision ? ['scheduled'] : [];
  if (newest_revision === scheduled_revision) return ['scheduled'];
  return [
    live_revision ? 'with_unpublished_work' : 'not_published',
    ...(scheduled_revision ? ['scheduled' as const] : []),
  ];
}

/** A change across the blog must not cost a colleague their review. */
export function wouldEndOthers(pending: ArticleRequest[], { adminId }: Writer): boolean {
  return pending.some((request) => endsWithSave(request) && request.admin_id !== adminId);
}

export async function planOnNewest(planning: Planning): Promise<ArticlePlan> {
  const { store, writer, article } = planning;
  const { id, live_revision, scheduled_revision } = article;
  const base = await requireRevision(store, article);
  const result = await rewrite(planning, base);
  const plan = emptyPlan(article, [result]);
  if (!result.count) {
    for (const number of [live_revision, scheduled_revision]) {
      if (number && number !== base.number && (await hasMatches(planning, number))) plan.remarks = ['still_live'];
    }
    return plan;
  }
  const number = base.number + 1;
  const pending = await findPendingAbout(store, id);
  const keepsRequests = wouldEndOthers(pending, writer);
  const isUnderReview =
    keepsRequests || pending.some(({ admin_id, revision }) => admin_id !== writer.adminId && revision === base.number);
  return {
    ...plan,
    revisions: [{ text: 'draft', base, number, content: changeContent(base, result.changes), isChanged: true }],
    entries: [{ id, title: base.title, base: base.number, revision: number, count: result.count, isScheduled: false }],
    remarks: [...remarksOnNewest(article), ...(isUnderReview ? ['under_review' as const] : [])],
    endedRequests: pending
      .filter((request) => endsWithSave(request) && request.admin_id === writer.adminId)
      .map((request) => request.id),
    keepsRequests,
  };
}

export async function planOnLive(planning: Planning): Promise<ArticlePlan> {
  const { store, writer, article } = planning;
  const bases = await findFixBases(store, writer, article);
  const results = new Map<string, Rewritten>();
  const revisions = await planFix(bases, async (base, text): Promise<Content> => {
    const result = await rewrite(planning, base);
    results.set(text, result);
    return changeContent(base, result.changes);
  });

  const plan = emptyPlan(article, []);
  for (const text of ['live', 'scheduled'] as const) {
    const [base, result, approved] = [bases[text], results.get(text), article[`${text}_revision`]];
    if (!base || !result || !approved) continue;
    plan.results.push(result);
    const fix = revisions.find((planned) => planned.text === text);
    const isOnOwnFix = base.number !== approved;
    if (!fix && isOnOwnFix && (await hasMatches(planning, approved))) plan.waiting.push(base.number);
    if (!fix) continue;
    const isScheduled = text === 'scheduled';
    plan.entries.push({
      id: article.id,
      title: base.title,
      base: base.number,
      revision: fix.number,
      count: result.count,
      isScheduled,
    });
    if (isOnOwnFix) plan.remarks = ['with_earlier_fix'];
  }

  // Unfinished work gets a fix that readers need, and is otherwise its author's.
  const draft = results.get('draft');
  if (plan.entries.length) plan.revisions = revisions;
  if (draft?.count) plan.remarks.push(plan.entries.length ? 'drafts_changed' : 'drafts_not_changed');
  if (draft?.count && plan.entries.length) plan.results.push(draft);
  return plan;
}
