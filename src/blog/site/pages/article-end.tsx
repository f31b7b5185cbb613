import { raw } from 'hono/html';
import type { Html } from '../../../web/document.tsx';
import type { Author } from '../../authors/public-authors.ts';
import { paths } from '../../paths.ts';
import type { LiveArticle } from '../../publishing/live/live-articles.ts';
import type { SiteContext } from '../context.ts';
import { AboutAuthor, Face } from './people.tsx';
import { WORDS } from './words.ts';

/** Plain links: a service hears of a reader only when they follow one. */
function ShareLinks({ context: { site, origin }, article }: { context: SiteContext; article: LiveArticle }): Html {
  const words = WORDS[site.language];
  const [url, title] = [origin + paths.live(article), article.title].map(encodeURIComponent);
  const services = [
    ['X', `https://x.com/intent/tweet?text=${title}&url=${url}`],
    ['Bluesky', `https://bsky.app/intent/compose?text=${title}%20${url}`],
    site.language === 'ja'
      ? ['はてなブックマーク', `https://b.hatena.ne.jp/entry/panel/?url=${url}`]
      : ['LinkedIn', `https://www.linkedin.com/sharing/share-offsite/?url=${url}`],
    ['Facebook', `https://www.facebook.com/sharer/sharer.php?u=${url}`],
  ];
  return (
    <nav class="share" aria-label={words.share}>
      <span aria-hidden="true">{words.share}</span>
      {services.map(([name, href]) => (
        <a href={href} target="_blank" rel="noopener nofollow">
          {name}
        </a>
      ))}
      <a class="source" href={paths.markdown(article)}>
        {words.markdown}
      </a>
    </nav>
  );
}

export function ArticleEnd(props: { context: SiteContext; article: LiveArticle; author: Author | undefined }): Html {
  const { context, article, author } = props;
  const words = WORDS[context.site.language];
  const note = context.look.note.html;
  return (
    <div class="after-article">
      <ShareLinks context={context} article={article} />
      {author && (
        <section class="profile" aria-label={words.writtenBy}>
          <Face author={author} size="large" />
          <div>
            <small aria-hidden="true">{words.writtenBy}</small>
            <a class="name" href={paths.author(author.slug)}>
              {author.name}
            </a>
            <AboutAuthor author={author} />
          </div>
        </section>
      )}
      {note && <div class="announcement own-text">{raw(note)}</div>}
    </div>
  );
}
