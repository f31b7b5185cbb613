import { READER } from '../../../audit/actor.ts';
import { oneLine, shorten } from '../../../base/text.ts';
import type { CachedResponse } from '../../../web/cached-response.ts';
import { noSuchPage } from '../../../web/failure.ts';
import { languageOf } from '../../../web/language.ts';
import { topicSlug } from '../../articles/topic-names.ts';
import { readAuthor, readAuthors } from '../../authors/public-authors.ts';
import type { Blog } from '../../blog.ts';
import { paths } from '../../paths.ts';
import type { SiteContext } from '../context.ts';
import { Moved, renderedPage } from '../serving/rendered-page.ts';
import { SitePage } from './layout.tsx';
import { ListHead, listPage } from './lists.tsx';
import { AboutAuthor, Face } from './people.tsx';
import { pathOfPage } from './teasers.tsx';
import { WORDS } from './words.ts';

export const AUTHORS_LISTED = 500;
const DESCRIPTION_CHARACTERS = 160;

export async function authorPage(
  blog: Blog,
  context: SiteContext,
  slug: string,
  number: number,
): Promise<CachedResponse> {
  const { author, ...page } = await readAuthor(blog, READER, slug, number);
  if (!author || !page.articles.length) throw noSuchPage();
  const path = paths.author(author.slug);
  if (author.slug !== topicSlug(slug)) throw new Moved(pathOfPage(path, number));
  const title = WORDS[context.site.language].by(author.name);
  const description = shorten(oneLine(author.biography), DESCRIPTION_CHARACTERS) || `${title} · ${context.site.name}`;
  const header = (
    <header class="profile">
      <Face author={author} size="large" />
      <div>
        <h1>{author.name}</h1>
        <AboutAuthor author={author} />
      </div>
    </header>
  );
  return listPage(blog, context, page, { path, title, description, type: 'profile', header });
}

export async function authorsPage(blog: Blog, context: SiteContext): Promise<CachedResponse> {
  const words = WORDS[context.site.language];
  const authors = await readAuthors(blog, READER, AUTHORS_LISTED);
  return renderedPage(
    context,
    <SitePage context={context} meta={{ title: words.authors, path: '/authors' }}>
      <ListHead title={words.authors} />
      {!authors.length && <p class="quiet">{words.nothingYet}</p>}
      <div class="members">
        {authors.map((author) => (
          <section class="member">
            <Face author={author} size="large" />
            <div>
              <h2>
                <a href={paths.author(author.slug)}>{author.name}</a>
              </h2>
              <small>{words.articleCount(author.count)}</small>
              {author.biography && (
                <p class="summary" lang={languageOf(author.biography)}>
                  {author.biography}
                </p>
              )}
            </div>
          </section>
        ))}
      </div>
    </SitePage>,
  );
}
