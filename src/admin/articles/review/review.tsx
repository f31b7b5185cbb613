import type { Child } from 'hono/jsx';
import { EMPTY_CONTENT } from '../../../blog/articles/content.ts';
import type { Review, RevisionPreview } from '../../../blog/review/review.ts';
import { ArticleView } from '../../../blog/site/article-view.tsx';
import { type Html, Notice } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { Notices } from '../../layout/parts.tsx';
import { CorrectedNotice } from '../corrections/parts.tsx';
import { GoesLive } from '../revision-facts.tsx';
import { ReviewFindings } from '../style/findings.tsx';
import { Changes } from './changes.tsx';
import { ConcernsView } from './concerns.tsx';
import { LineageNotice } from './lineage.tsx';

export function Preview({ review: { article, author, revision, rendering, site } }: { review: RevisionPreview }): Html {
  const header = {
    ...revision,
    kind: article.kind,
    author_name: article.author_name,
    published_at: article.published_at,
  };
  // A reviewer must not have to open anything to see it.
  const unfolded = { ...rendering, html: rendering.html.replaceAll('<details>', '<details open>') };
  return (
    <section>
      <h2>{t('Preview of revision {number}', { number: revision.number })}</h2>
      <div class="preview">
        <div class="public-look">
          <ArticleView article={header} author={author} rendering={unfolded} site={site} />
        </div>
      </div>
    </section>
  );
}

export function wholeDifferenceTitle({ live }: Review): string {
  return live
    ? t('Changes from the live revision, {number}', { number: live.number })
    : t('Every field, all new to readers');
}

function WholeDifference({ review }: { review: Review }): Html {
  const { revision, rendering, live, concerns } = review;
  return (
    <section>
      <h2>{wholeDifferenceTitle(review)}</h2>
      <Changes
        before={live ?? EMPTY_CONTENT}
        after={{ ...revision, body: rendering.markdown }}
        unfolded={concerns.surfacing}
      />
    </section>
  );
}

/** What a person sees before any publish, whoever started it. A request's page brings a difference of its own. */
export function ReviewView(props: {
  review: Review;
  changes?: Child;
  leadsWithChanges?: boolean;
  fetchPanel?: Child;
}): Html {
  const { review, changes = <WholeDifference review={review} />, leadsWithChanges } = props;
  const { article, live, obstacles, cautions, concerns, endsSchedule, fixedText } = review;
  const { scheduled_revision: number, scheduled_at } = article;
  const preview = <Preview review={review} />;
  return (
    <>
      <Notices kind="problem" messages={obstacles} />
      <Notices kind="caution" messages={cautions} />
      <CorrectedNotice article={article} timeZone={review.site.timeZone} />
      <LineageNotice review={review} />
      {scheduled_at && (
        <Notice kind="caution">
          <GoesLive number={number} at={scheduled_at} />{' '}
          {t(
            endsSchedule
              ? 'This ends that schedule only if you publish it.'
              : 'If you publish now, it will then replace this one.',
          )}{' '}
          {fixedText === 'live' && t('This fix does not change that text. A fix of it has to be approved separately.')}
        </Notice>
      )}
      {props.fetchPanel}
      <ConcernsView concerns={concerns} />
      <ReviewFindings findings={review.findings} />
      {live || leadsWithChanges ? [changes, preview] : [preview, changes]}
    </>
  );
}
