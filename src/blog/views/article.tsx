import { raw } from 'hono/html';
import type { Content } from '../core/content.ts';
import type { Rendered } from '../core/rendering.ts';
import type { Html } from './document.tsx';
import { paths } from './paths.ts';

/** Unless told that a text is Japanese, browsers may draw its kanji in Chinese forms. */
export function languageOf(...texts: string[]): 'ja' | undefined {
  return texts.some((text) => /[\u3041-\u30ff]/.test(text)) ? 'ja' : undefined;
}

export function Byline({ author, date, topics }: { author: string; date: string | null; topics: string[] }): Html {
  return (
    <p class="byline">
      {date && <time datetime={date}>{date.slice(0, 10)}</time>}
      <bdi>{author}</bdi>
      {topics.map((name) => (
        <a class="topic" href={paths.topic(name)}>
          {name}
        </a>
      ))}
    </p>
  );
}

/** The public page and the preview both use this, so a reviewer sees what readers will. */
export function ArticleView(props: {
  content: Content;
  rendered: Rendered;
  author: string;
  date: string | null;
}): Html {
  const { content, rendered, author, date } = props;
  return (
    <article class="article" lang={languageOf(content.title, content.body)}>
      <header>
        <h1>{content.title}</h1>
        {content.summary && <p class="summary">{content.summary}</p>}
        <Byline author={author} date={date} topics={content.topics} />
        {rendered.cover && <img class="cover" src={rendered.cover} alt="" />}
      </header>
      <div class="prose">{raw(rendered.html)}</div>
    </article>
  );
}
