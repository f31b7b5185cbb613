import { type Instant, localTimeIn } from '../../../base/time.ts';
import type { Article } from '../../../blog/articles/articles.ts';
import { type Html, Notice } from '../../../web/document.tsx';
import { t, tx } from '../../../web/language.ts';
import { Untrusted } from '../../layout/parts.tsx';

/** In the blog's time zone, which decides the day that readers see. */
export function ArticleDate({ at, timeZone }: { at: Instant | null; timeZone: string }): Html {
  if (!at) return <>{t('when it goes live')}</>;
  return (
    <time datetime={at}>
      {localTimeIn(timeZone, at).slice(0, 16).replace('T', ' ')} {timeZone}
    </time>
  );
}

export function AuthorName({ name }: { name: string }): Html {
  return name ? <Untrusted text={name} /> : <i>{t('no author')}</i>;
}

/** Anyone may correct a draft, and no difference between revisions shows it. */
export function CorrectedNotice({ article, timeZone }: { article: Article; timeZone: string }): Html {
  const { status, author_corrected, date_corrected, author_name, published_at } = article;
  const values = {
    author: (
      <strong>
        <AuthorName name={author_name} />
      </strong>
    ),
    date: (
      <strong>
        <ArticleDate at={published_at} timeZone={timeZone} />
      </strong>
    ),
  };
  return (
    <>
      {status === 'draft' && !!(author_corrected || date_corrected) && (
        <Notice kind="caution">
          {tx('Someone has corrected its date or author. Author: {author}. Date: {date}.', values)}
        </Notice>
      )}
    </>
  );
}
