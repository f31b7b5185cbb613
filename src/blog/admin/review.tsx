import { EMPTY_CONTENT } from '../core/content.ts';
import type { Review } from '../core/people-only/review.ts';
import { ArticleView } from '../views/article.tsx';
import type { Html } from '../views/document.tsx';
import { Changes } from './changes.tsx';
import { Notices } from './parts.tsx';

export function Preview({ review: { article, revision, shown, site } }: { review: Review }): Html {
  return (
    <section>
      <h2>Preview of revision {revision.number}</h2>
      <div class="preview">
        <ArticleView
          article={{ ...revision, author_name: article.author_name, published_at: article.published_at }}
          shown={shown}
          site={site}
        />
      </div>
    </section>
  );
}

/** What a person sees before any publish, whoever started it. */
export function ReviewView({ review }: { review: Review }): Html {
  const { revision, live, obstacles, cautions } = review;
  const changes = (
    <section>
      <h2>{live ? `Changes from the live revision, ${live.number}` : 'Every field, all new to readers'}</h2>
      <Changes before={live ?? EMPTY_CONTENT} after={revision} />
    </section>
  );
  const preview = <Preview review={review} />;
  return (
    <>
      <Notices kind="problem" messages={obstacles} />
      <Notices kind="caution" messages={cautions} />
      {live ? [changes, preview] : [preview, changes]}
    </>
  );
}
