import type { Child } from 'hono/jsx';
import { obstacleToStamp, stepsLeft } from '../../../approvals/routes/progress.ts';
import type { Html } from '../../../web/document.tsx';
import { type Phrase, t } from '../../../web/language.ts';
import type { RequestPage } from '../../approvals/request-view.ts';
import { isBlocked } from './articles.tsx';
import type { ShownEntry } from './entry.tsx';
import { articleCount } from './parts.tsx';

function effectsOf(entries: ShownEntry[]): string[] {
  const blocked = new Set(entries.filter(isBlocked).map(({ id }) => id));
  const free = entries.filter(({ id }) => !blocked.has(id));
  const changing = new Set(free.flatMap(({ id, becomes }) => (becomes === 'nothing' ? [] : id)));
  const effects: [Phrase, ShownEntry[]][] = [
    ['Live at once: {articles}', free.filter(({ becomes }) => becomes === 'live')],
    ['Of those, new to readers: {articles}', free.filter(({ whole }) => whole)],
    ['Of those, with a schedule that ends: {articles}', free.filter(({ otherSchedule }) => otherSchedule === 'ends')],
    ['Scheduled text replaced, keeping its time: {articles}', free.filter(({ becomes }) => becomes === 'scheduled')],
    ['Done already: {articles}', free.filter(({ id }) => !changing.has(id))],
    ['Cannot go live, and so marked to be left out: {articles}', entries.filter(isBlocked)],
  ];
  return effects.flatMap(([phrase, own]) =>
    own.length ? t(phrase, { articles: articleCount(own.map(({ id }) => id)) }) : [],
  );
}

function restartWarning({ c, approval, progress }: RequestPage): string | undefined {
  const startsAgain = approval.route.steps.length > 1 && !obstacleToStamp(progress, c.var.admin.id);
  return startsAgain ? t('If you leave an article out, the rest start the route again as a new request.') : undefined;
}

/** The stylesheet counts the ticks, and shows this while there is one. */
export function LeaveOutReminder({ page }: { page: RequestPage }): Html {
  return (
    <small class="leaving-out">
      <strong>{t('Number of articles to leave out:')} </strong> {restartWarning(page)}
    </small>
  );
}

/** What approving does, and then what the page holds, so that its length hides nothing. */
export function Summary(props: { page: RequestPage; entries: ShownEntry[]; contents: Child[] }): Html {
  const { progress } = props.page;
  const restart = restartWarning(props.page);
  return (
    <div class="consequence batch-summary">
      <p>
        {t(
          stepsLeft(progress).length > 1
            ? 'Once it has every stamp, all of this happens together:'
            : 'Approving does all of this together:',
        )}
      </p>
      <ul>
        {effectsOf(props.entries).map((effect) => (
          <li>{effect}</li>
        ))}
      </ul>
      {props.contents.length > 0 && <p>{t('What changes:')}</p>}
      <ul>
        {props.contents.map((item) => (
          <li>{item}</li>
        ))}
      </ul>
      {restart && <p>{restart}</p>}
    </div>
  );
}
