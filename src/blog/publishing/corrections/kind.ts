import type { Asked, RequestKind } from '../../../approvals/kinds.ts';
import { authorize } from '../../../audit/permissions.ts';
import type { Store } from '../../../db/store.ts';
import { type Article, requireWritableArticle } from '../../articles/queries/articles.ts';
import { requireRevision } from '../../articles/queries/revisions.ts';
import { articleIdOf, revisionToRemove } from '../requests/article-requests.ts';
import { supersedeCorrections } from '../requests/request-queries.ts';
import { findRoute } from '../route-queries.ts';
import { applyCorrection, type Correction, requireFitting } from './applying.ts';

async function requireCorrectable(store: Store, asked: Asked<Correction>): Promise<Article> {
  const article = await requireWritableArticle(store, articleIdOf(asked));
  requireFitting(article, asked.input);
  return article;
}

export const CORRECT: RequestKind<Correction> = {
  name: 'correct',
  wording: {
    en: { verb: 'correct a date or an author', heading: 'Correct the date or author of “{title}”' },
    ja: { verb: '日付・著者の訂正', heading: '「{title}」の日付・著者を訂正' },
  },
  routeOf: findRoute,
  auditDetail: (asked) => ({ article_id: articleIdOf(asked) }),
  async checkAsked(current, asked) {
    authorize(current.actor, 'articles.correct');
    const article = await requireCorrectable(current.tx, asked);
    await supersedeCorrections(current, article.id, 'asked_again');
    return { title: (await requireRevision(current.tx, article, revisionToRemove(article))).title };
  },
  requireCurrent: async (tx, asked) => void (await requireCorrectable(tx, asked)),
  async carryOut(current, asked) {
    await applyCorrection(current, await requireCorrectable(current.tx, asked), asked.input);
  },
};
