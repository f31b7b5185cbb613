import { unescape as unescapeUrl } from 'node:querystring';
import { raw } from 'hono/html';
import { shorten } from '../../../base/text.ts';
import type { Html } from '../../../web/document.tsx';
import { languageOf } from '../../../web/language.ts';
import type { Author } from '../../authors/public-authors.ts';
import { smallImagePath } from '../../markdown/image-sizes.ts';
import { paths } from '../../paths.ts';
import { toneOf } from './artwork.tsx';
import { initialOf } from './words.ts';

/** The pixels to ask for. The stylesheet shows a face at up to a third of them. */
const FACE_PIXELS = { small: 96, large: 352 };

const PATH_CHARACTERS = 30;

/** It always stands beside the name, so it says nothing to a screen reader. */
export function Face({
  author,
  size = 'small',
}: {
  author: Pick<Author, 'name' | 'picture'>;
  size?: keyof typeof FACE_PIXELS;
}): Html {
  const { name, picture } = author;
  if (!picture)
    return <span class={`face ${size} ${toneOf(name)}`} data-initial={initialOf(name)} aria-hidden="true" />;
  const pixels = FACE_PIXELS[size];
  return (
    <img
      class={`face ${size}`}
      src={smallImagePath(picture, pixels)}
      alt=""
      width={pixels}
      height={pixels}
      loading="lazy"
    />
  );
}

export function AuthorLink({ author }: { author: Author }): Html {
  return (
    <a class="author" href={paths.author(author.slug)}>
      <Face author={author} />
      <bdi>{author.name}</bdi>
    </a>
  );
}

/** The address itself, so that a reader knows where it leads. */
function labelOf(link: string): string {
  const { host, pathname } = new URL(link);
  return host.replace(/^www\./, '') + shorten(unescapeUrl(pathname).replace(/\/$/, ''), PATH_CHARACTERS);
}

export function AboutAuthor({ author: { biography, links } }: { author: Author }): Html {
  if (!biography && !links.length) return raw('');
  return (
    <>
      {biography && (
        <p class="biography" lang={languageOf(biography)}>
          {biography}
        </p>
      )}
      {links.length > 0 && (
        <p class="author-links">
          {links.map((link) => (
            <a href={link} rel="me">
              <bdi>{labelOf(link)}</bdi>
            </a>
          ))}
        </p>
      )}
    </>
  );
}
