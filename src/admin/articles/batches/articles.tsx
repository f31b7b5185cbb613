// Each article of a pending request appears once, with the box that leaves it out.

import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import { obstacleToStamp } from '../../../approvals/routes/progress.ts';
import type { LeftOut } from '../../../blog/publishing/batches/kind.ts';
import type { Html } from '../../../web/document.tsx';
import { t, tx } from '../../../web/language.ts';
import { DECISION_FORM } from '../../approvals/decision-form.tsx';
import type { RequestPage } from '../../approvals/request-view.ts';
import { Time } from '../../layout/parts.tsx';
import type { ShownEntry } from './entry.tsx';
import { articleAnchor, RevisionLink } from './parts.tsx';

export const LEAVE_OUT = 'leave_out';

/** Its live text, its scheduled text, or both. */
export type ArticleEntries = [ShownEntry, ...ShownEntry[]];

interface ArticleProps {
  page: RequestPage<LeftOut>;
  entries: ArticleEntries;
}

export function isBlocked({ obstacles, unreadable }: ShownEntry): boolean {
  return obstacles.length > 0 || !!unreadable;
}

function LeaveOut({ page: { c, progress, typed }, entries }: ArticleProps): Html {
  const [{ id, found }] = entries;
  if (obstacleToStamp(progress, c.var.admin.id)) return raw('');
  // Nothing else would stop the approval of a text that could not be shown.
  const isForced = entries.some(({ unreadable }) => unreadable);
  const field = { name: LEAVE_OUT, value: id, form: DECISION_FORM };
  return (
    <label class="leave-out">
      {isForced && <input type="hidden" {...field} />}
      <input
        type="checkbox"
        {...field}
        checked={entries.some(isBlocked) || typed?.fix?.includes(id)}
        disabled={isForced}
        aria-label={`${t('Leave out')}: ${found?.revision.title ?? t('Article {id}', { id })}`}
      />
      {t('Leave out')}
    </label>
  );
}

function effectOf({ found, becomes, isUnused, comparison, revision: number }: ShownEntry): Child {
  const values = { number, old: comparison?.old.revision.number };
  if (isUnused)
    return tx('Revision {number} is not used, since the text that it fixes is no longer live or scheduled.', values);
  if (becomes === 'nothing') return tx('Revision {number} is done already, so nothing changes.', values);
  if (!found || !comparison) return t('Revision {number}', { number });
  if (becomes === 'live') return tx('Revision {number} replaces the live revision, {old}.', values);
  const time = <Time at={found.article.scheduled_at ?? ''} />;
  return tx('Revision {number} replaces the scheduled revision, {old}, and goes live on {time}.', { ...values, time });
}

export function ArticleItem({ page, entries }: ArticleProps): Html {
  return (
    <li id={articleAnchor(entries[0].id)}>
      <LeaveOut page={page} entries={entries} />
      {entries.map((entry) => (
        <>
          <div class="batch-title">
            <h3>
              <RevisionLink entry={entry} />
            </h3>
            <small>{effectOf(entry)}</small>
          </div>
          {entry.details.length > 0 && <div class="batch-details">{entry.details}</div>}
        </>
      ))}
    </li>
  );
}
