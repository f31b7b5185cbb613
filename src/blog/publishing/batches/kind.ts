import type { RequestKind } from '../../../approvals/kinds.ts';
import { supersedePending } from '../../../approvals/write-queries.ts';
import { joinMessages, message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import { shorten } from '../../../base/text.ts';
import type { Store } from '../../../db/store.ts';
import { findScheduledTimes, requireArticle } from '../../articles/queries/articles.ts';
import { followRenamedTopics, type TopicChange } from '../../articles/renamed-topics.ts';
import { renderingOf } from '../../rendering/renderings.ts';
import { mapOnThreads } from '../../worker/pool.ts';
import { findListedArticles } from '../live/live-queries.ts';
import { BATCH_ACTION, type BatchEntry, type BatchInput } from '../requests/article-requests.ts';
import { addSubject } from '../requests/subject-queries.ts';
import { findRoute } from '../route-queries.ts';
import { goLive, schedule } from '../transitions.ts';
import { batchStateOf, type PlannedEntry, planBatch } from './plan.ts';

const OBSTACLES_NAMED = 5;
const TITLE_LENGTH = 60;

/** The ids of the articles that a reviewer leaves out. */
export type LeftOut = number[];

async function requirePlan(store: Store, entries: BatchEntry[]): Promise<PlannedEntry[]> {
  const plan = await planBatch(store, entries);
  const reasons = plan.flatMap(({ id, obstacles }) =>
    obstacles.map((reason) => message('batch.about', { id, reason })),
  );
  if (!reasons.length) return plan;
  const more = reasons.length - OBSTACLES_NAMED;
  const named = [...reasons.slice(0, OBSTACLES_NAMED), ...(more > 0 ? [message('batch.more', { count: more })] : [])];
  throw new Refusal('batch.not_ready', { reasons: joinMessages('sentences', named) }, 'conflict');
}

async function renderAll(store: Store, entries: BatchEntry[]): Promise<void> {
  await requirePlan(store, entries);
  await mapOnThreads(entries, async ({ id, revision }) => void (await renderingOf(store, id, revision)));
}

function idsOf(entries: BatchEntry[]): Set<number> {
  return new Set(entries.map(({ id }) => id));
}

function titleOf(plan: PlannedEntry[]): string {
  const others = idsOf(plan).size - 1;
  return shorten(plan[0]?.found?.revision.title ?? '', TITLE_LENGTH) + (others ? ` (+${others})` : '');
}

/** Has to be read before the plan is carried out. */
async function topicChangesOf(store: Store, plan: PlannedEntry[]): Promise<TopicChange[]> {
  const next = new Map(
    plan.flatMap(({ id, becomes, found }) => (becomes === 'live' && found ? [[id, found.revision]] : [])),
  );
  const live = await findListedArticles(store, [...next.keys()]);
  return live.map(({ id, topics }) => ({ before: topics, after: next.get(id)?.topics ?? topics }));
}

export const PUBLISH_BATCH: RequestKind<BatchInput, LeftOut> = {
  name: BATCH_ACTION,
  wording: {
    en: { verb: 'batch-publish', heading: 'Publish together: {title}' },
    ja: { verb: '一括公開', heading: '一括公開：{title}' },
  },
  routeOf: findRoute,
  auditDetail: ({ input }) => ({ articles: idsOf(input.articles).size }),

  async dueTimes(store, requests) {
    const scheduled = await findScheduledTimes(store);
    return requests.map(({ input }) => input.articles.flatMap(({ id }) => scheduled.get(id) ?? []).sort()[0]);
  },

  async checkAsked({ tx, at }, { subject, input }) {
    const plan = await requirePlan(tx, input.articles);
    if (plan.every(({ becomes }) => becomes === 'nothing')) throw new Refusal('batch.already_live', {}, 'conflict');
    const ids = idsOf(plan);
    await supersedePending(tx, { kind: BATCH_ACTION, subject }, 'asked_again', at);
    for (const id of ids) await addSubject(tx, id, subject);
    return { title: input.title ?? titleOf(plan) };
  },

  prepare: (store, { input }) => renderAll(store, input.articles),

  isFixNarrowing: true,

  async checkFix(store, { input }, leftOut, { isApproved }) {
    const ids = new Set(leftOut);
    const articles = input.articles.filter(({ id }) => !ids.has(id));
    if (!isApproved || articles.length === input.articles.length) return undefined;
    if (!articles.length) throw new Refusal('batch.all_left_out', {});
    await renderAll(store, articles);
    return { input: { ...input, articles }, save: async () => {} };
  },

  async requireCurrent(tx, { input }, seen) {
    if (seen !== undefined && seen !== batchStateOf(await planBatch(tx, input.articles)))
      throw new Refusal('publish.live_changed', {}, 'conflict');
  },

  async carryOut(current, { input }) {
    const plan = await requirePlan(current.tx, input.articles);
    const topicChanges = await topicChangesOf(current.tx, plan);
    for (const { id, revision, becomes } of plan) {
      // Read again, since its other entry may have changed it.
      const article = await requireArticle(current.tx, id);
      if (becomes === 'live') await goLive(current, article, revision, { isOneOfMany: true });
      if (becomes === 'scheduled' && article.scheduled_at)
        await schedule(current, article, revision, article.scheduled_at);
    }
    await followRenamedTopics(current.tx, topicChanges);
    return plan.some(({ becomes }) => becomes === 'live') ? { outcome: 'published', at: current.at } : undefined;
  },
};
