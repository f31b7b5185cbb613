import type { Child } from 'hono/jsx';
import type { Admin } from '../../../accounts/people/admins.ts';
import { lookUpArticle } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import type { Author, Correction } from '../../../blog/publishing/corrections/applying.ts';
import { listPossibleAuthors } from '../../../blog/publishing/corrections/corrections.ts';
import { articleIdOf } from '../../../blog/publishing/requests/article-requests.ts';
import { getSite } from '../../../blog/settings/site.ts';
import type { Html } from '../../../web/document.tsx';
import { type Phrase, t, tx } from '../../../web/language.ts';
import { plainView } from '../../approvals/input-view.tsx';
import type { RequestView } from '../../approvals/request-view.ts';
import { Row, Rows, Who } from '../../layout/parts.tsx';
import { ArticleDate, AuthorName } from './parts.tsx';

/** A typed name may be the same as an admin's, so each says which it is. */
function AuthorView({ author: { author_id, byline }, admins }: { author: Author; admins: Admin[] }): Html {
  const admin = admins.find(({ id }) => id === author_id);
  if (admin) return <Who admin={admin.name} token={null} email={admin.email} />;
  return (
    <>
      <AuthorName name={byline ?? ''} /> {byline && t('(a name, with no account)')}
    </>
  );
}

function ChangeRow({ label, present, children }: { label: Phrase; present: Child; children: Child }): Html {
  return (
    <Row detail={present && tx('At present: {value}', { value: present })}>
      {t(label)}: <strong>{children}</strong>
    </Row>
  );
}

export const CORRECTION_VIEW: RequestView = {
  async show(page) {
    const { approval } = page;
    const { blog, person } = page.c.var;
    const { published_at, author } = approval.input as Correction;
    const article = await lookUpArticle(blog, person, articleIdOf(approval));
    const [admins, { timeZone }] = [await listPossibleAuthors(blog, person), await getSite(blog, person)];
    const present = approval.state === 'pending' && article;
    const description = (
      <section>
        {present && (
          <p class="consequence">
            {t('Once it is approved, readers see this on the article. Its text stays the same.')}
          </p>
        )}
        <h2>{t('What is asked for')}</h2>
        <Rows>
          {published_at !== undefined && (
            <ChangeRow label="Date" present={present && <ArticleDate at={present.published_at} timeZone={timeZone} />}>
              <ArticleDate at={published_at} timeZone={timeZone} />
            </ChangeRow>
          )}
          {author && (
            <ChangeRow label="Author" present={present && <AuthorView author={present} admins={admins} />}>
              <AuthorView author={author} admins={admins} />
            </ChangeRow>
          )}
        </Rows>
      </section>
    );
    const links = [
      article && <a href={paths.editor(article.id)}>{t('Open the article')}</a>,
      article?.live_slug && (
        <a href={paths.live({ kind: article.kind, slug: article.live_slug })}>{t('See it live')}</a>
      ),
    ];
    return { ...(await plainView(() => description).show(page)), links };
  },
};
