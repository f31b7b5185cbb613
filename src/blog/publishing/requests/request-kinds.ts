// The three things that can be asked of an article.

import type { Asked, RequestKind } from '../../../approvals/kinds.ts';
import type { Route } from '../../../approvals/routes/route.ts';
import { needsTwoPeople, ONE_EDITOR } from '../../../approvals/routes/route.ts';
import { supersedePending } from '../../../approvals/write-queries.ts';
import type { AuditDetail } from '../../../audit/change.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Instant } from '../../../base/time.ts';
import { hashBody } from '../../../db/formats/body-hash.ts';
import type { Store } from '../../../db/store.ts';
import type { Article } from '../../articles/queries/articles.ts';
import { findScheduledTimes, requireWritableArticle } from '../../articles/queries/articles.ts';
import type { Content } from '../../articles/queries/revisions.ts';
import { requireRevision } from '../../articles/queries/revisions.ts';
import { renderingOf } from '../../rendering/renderings.ts';
import type { TextPointer } from '../../review/comments/anchors.ts';
import { anchorInArticle } from '../../review/comments/anchors.ts';
import { requireReady } from '../readiness.ts';
import { findRoute } from '../route-queries.ts';
import { goLive, moveToTrash, schedule, takeDown } from '../transitions.ts';
import type { PublishInput } from './article-requests.ts';
import { articleIdOf, asksForFix, publicStateOf, revisionToRemove } from './article-requests.ts';
import { findOutdatedFix } from './fix-requests.ts';
import { checkReviewersFix } from './reviewers-fix.ts';
import { addSubject } from './subject-queries.ts';

function writableArticleOf(store: Store, asked: Asked): Promise<Article> {
  return requireWritableArticle(store, articleIdOf(asked));
}

/** The earlier of the time that was asked for, and the time at which the article's schedule comes due. */
async function dueTimes(store: Store, requests: Asked<Partial<PublishInput>>[]): Promise<(Instant | undefined)[]> {
  const scheduled = await findScheduledTimes(store);
  return requests.map(
    (asked) => [asked.input.publish_at, scheduled.get(articleIdOf(asked))].filter((time) => time != null).sort()[0],
  );
}

function auditDetail(asked: Asked<object>, event: 'asked' | 'handled'): AuditDetail {
  return { article_id: articleIdOf(asked), ...(event === 'asked' && asked.input) };
}

export const PUBLISH: RequestKind<PublishInput, Partial<Content>, TextPointer> = {
  name: 'publish',
  wording: {
    en: { verb: 'publish', heading: 'Publish “{title}”' },
    ja: { verb: '公開', heading: '「{title}」を公開' },
  },
  auditDetail,
  dueTimes,
  routeOf: findRoute,
  anchorComment: (store, asked, pointer) => anchorInArticle(store, articleIdOf(asked), pointer),

  async checkAsked(current, asked) {
    const { tx, at } = current;
    const { revision: number, publish_at } = asked.input;
    const article = await writableArticleOf(tx, asked);
    if (article.live_revision === number) throw new Refusal('publish.already_live', { number }, 'conflict');
    // A year past 9999 is spelled with a sign, which sorts first, and is refused here too.
    if (publish_at && publish_at <= at) throw new Refusal('schedule.not_in_future', { now: at });
    const revision = await requireRevision(tx, article, number);
    await requireReady(tx, revision);
    // An earlier request ends if this fix includes it, or if a long route could approve it after this one and so undo this.
    if (asksForFix(asked) || needsTwoPeople(await findRoute(tx)))
      await supersedePending(tx, { kind: 'publish', subject: asked.subject }, 'asked_again', at);
    await addSubject(tx, article.id, asked.subject);
    return { title: revision.title, fingerprint: hashBody(revision.body) };
  },

  prepare: (store, asked) => renderingOf(store, articleIdOf(asked), asked.input.revision),

  checkFix: checkReviewersFix,

  async requireCurrent(tx, asked, seen) {
    const article = await writableArticleOf(tx, asked);
    if (seen !== undefined && seen !== publicStateOf(article))
      throw new Refusal('publish.live_changed', {}, 'conflict');
    if (await findOutdatedFix(tx, article, { subject: asked.subject, revision: asked.input.revision }))
      throw new Refusal('fix.outdated', {}, 'conflict');
  },

  async carryOut(current, asked) {
    const { revision, publish_at } = asked.input;
    const article = await writableArticleOf(current.tx, asked);
    if (publish_at && publish_at > current.at) {
      await schedule(current, article, revision, publish_at);
      return { outcome: 'scheduled', at: publish_at };
    }
    await goLive(current, article, revision);
    return { outcome: 'published', at: current.at };
  },
};

/** What the two kinds that take an article away from readers have in common. */
const REMOVAL = {
  auditDetail,
  dueTimes,
  // Any one editor may take an article down, whatever the blog's route.
  routeOf: async (): Promise<Route> => ONE_EDITOR,
  requireCurrent: async (tx: Store, asked: Asked): Promise<void> => void (await writableArticleOf(tx, asked)),
};

async function titleToRemove(tx: Store, article: Article): Promise<{ title: string }> {
  return { title: (await requireRevision(tx, article, revisionToRemove(article))).title };
}

export const UNPUBLISH: RequestKind<object> = {
  ...REMOVAL,
  name: 'unpublish',
  wording: {
    en: { verb: 'unpublish', heading: 'Unpublish “{title}”' },
    ja: { verb: '公開停止', heading: '「{title}」の公開を停止' },
  },
  async checkAsked({ tx }, asked) {
    const article = await writableArticleOf(tx, asked);
    if (article.status === 'draft') throw new Refusal('unpublish.not_public', { id: article.id }, 'conflict');
    return titleToRemove(tx, article);
  },
  async carryOut(current, asked) {
    await takeDown(current, await writableArticleOf(current.tx, asked));
  },
};

export const DELETE: RequestKind<object> = {
  ...REMOVAL,
  name: 'delete',
  wording: {
    en: { verb: 'delete', heading: 'Delete “{title}”' },
    ja: { verb: '削除', heading: '「{title}」を削除' },
  },
  checkAsked: async ({ tx }, asked) => titleToRemove(tx, await writableArticleOf(tx, asked)),
  async carryOut(current, asked) {
    await moveToTrash(current, await writableArticleOf(current.tx, asked));
  },
};
