import type { Child } from 'hono/jsx';
import type { ReviewedEntry } from '../../../blog/review/batches/review.ts';
import { type Findings, getFindings } from '../../../blog/style/findings.ts';
import { mapOnThreads } from '../../../blog/worker/pool.ts';
import { t } from '../../../web/language.ts';
import { adminPaths } from '../../../web/paths.ts';
import type { AdminContext } from '../../layout/context.ts';
import { ReviewFindings } from '../style/findings.tsx';
import { articleCount, RevisionLink } from './parts.tsx';

/** Past this many texts the check would hold the page up for seconds, so it waits for a click. */
const CHECKED_UNASKED = 50;

function isReworded({ comparison, whole }: ReviewedEntry): boolean {
  if (!comparison) return !!whole;
  const { before, after } = comparison;
  return before.title !== after.title || before.summary !== after.summary || before.body !== after.body;
}

async function findingsOf(c: AdminContext, { comparison, whole }: ReviewedEntry): Promise<Findings | undefined> {
  if (!comparison) return whole?.findings;
  return getFindings(c.var.blog, c.var.person, comparison.old.revision, comparison.next.revision);
}

export async function styleFindings(c: AdminContext, entries: ReviewedEntry[]): Promise<Child> {
  const reworded = entries.filter(isReworded);
  const isAsked = !!c.req.query('style');
  if (reworded.length > CHECKED_UNASKED && !isAsked)
    return (
      <p>
        <a href={`${adminPaths.review(c.req.param('id') ?? '')}?style=1#Style`} data-keeps-text>
          {t('Check the changed lines against the house style')}
        </a>
      </p>
    );
  const checked = await mapOnThreads(reworded, async (entry) => {
    const findings = await findingsOf(c, entry);
    return findings && (findings.changedTotal > 0 || findings.gaps.length > 0) ? [{ entry, findings }] : [];
  });
  const found = checked.flat();
  if (!found.length && !isAsked) return undefined;
  const articles = articleCount(found.map(({ entry }) => entry.id));
  return (
    <details id="Style" class="card" open={isAsked}>
      <summary>{t('Style findings on changed lines: {articles}', { articles })}</summary>
      {found.map(({ entry, findings }) => (
        <>
          <p>
            <RevisionLink entry={entry} />
          </p>
          <ReviewFindings findings={findings} />
        </>
      ))}
    </details>
  );
}
