import type { Revision } from '../../blog/articles/articles.ts';
import { paths } from '../../blog/paths.ts';
import { type ArticleRequest, asksForFix } from '../../blog/publishing/requests/article-requests.ts';
import type { Html } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { Time, Who } from '../layout/parts.tsx';

export function SavedBy({ revision: { admin_name, admin_email, token_name } }: { revision: Revision }): Html {
  return <>{tx('Saved by {who}', { who: <Who admin={admin_name} token={token_name} email={admin_email} /> })}</>;
}

export function GoesLive({ number, at }: { number: number | null; at: string }): Html {
  return <>{tx('Revision {number} goes live on {time}.', { number, time: <Time at={at} /> })}</>;
}

/** Nothing for a revision that simply follows the one before it. */
export function MadeFrom({
  revision: { based_on, fix_of },
}: {
  revision: Pick<Revision, 'based_on' | 'fix_of'>;
}): Html {
  const phrase = fix_of === null ? 'Carried on from revision {number}' : 'A fix of revision {number}';
  return <>{based_on !== null && <small class="quiet">{t(phrase, { number: based_on })}</small>}</>;
}

/** The article's own editor has the unfinished work, which is not what this request is about. */
export function FixLink({ request }: { request: ArticleRequest }): Html {
  const { article_id, revision, fixed_revision, concluded_at } = request;
  const href = `${paths.fix(article_id)}?from=${fixed_revision ?? revision}`;
  return <>{asksForFix(request) && !concluded_at && <a href={href}>{t('Go on with the fix')}</a>}</>;
}
