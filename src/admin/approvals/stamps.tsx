// A request's route as a row of stamps.

import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { Admin } from '../../accounts/people/admins.ts';
import type { ClearedReason, Progress } from '../../approvals/routes/progress.ts';
import { isStuck, nextStampers, obstacleToStamp, stepsLeft } from '../../approvals/routes/progress.ts';
import type { Step } from '../../approvals/routes/route.ts';
import { isTeam, needsTwoPeople } from '../../approvals/routes/route.ts';
import { namedIn } from '../../approvals/routes/typed-route.ts';
import type { Html } from '../../web/document.tsx';
import { Notice } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { listSeparator, t, translate, tx } from '../../web/language.ts';
import { Time, Untrusted } from '../layout/parts.tsx';
import { Note } from './request-parts.tsx';
import type { RequestPage } from './request-view.ts';

const CLEARED: Record<ClearedReason, Phrase> = {
  route_changed: 'The stamp of {name} was cleared on {time}, since the route changed.',
  subject_changed: 'The stamp of {name} was cleared on {time}, since what it would change is no longer what they saw.',
  access_changed: 'The stamp of {name} was cleared on {time}, since someone who had stamped is no longer allowed to.',
};

export function Names({ people }: { people: Admin[] }): Html {
  return <>{people.map(({ name }, index) => [index > 0 && listSeparator(), <Untrusted text={name} />])}</>;
}

/** As on a personal seal: the family name in Japanese, which comes first, and otherwise the initials. */
function sealOf(name: string): string {
  const words = name.split(/\s+/);
  const japanese = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/u.exec(name)?.[0];
  if (japanese) return [...japanese].slice(0, japanese.length > 3 ? 2 : 3).join('');
  return words
    .slice(0, 2)
    .map((word) => /[\p{L}\p{N}]/u.exec(word)?.[0].toUpperCase() ?? '')
    .join('');
}

function StepBox({
  page: { approval, progress },
  step,
  index,
}: {
  page: RequestPage;
  step: Step;
  index: number;
}): Html {
  const stamp = progress.stamps[index];
  const isNext = approval.state === 'pending' && index === progress.stamps.length;
  return (
    <li class={stamp ? 'stamped' : undefined} aria-current={isNext ? 'step' : undefined}>
      <strong>{'role' in step ? t(step.role) : <Names people={namedIn(step, progress.people)} />}</strong>
      <span class="seal" aria-hidden="true">
        {stamp && sealOf(stamp.admin_name)}
      </span>
      {stamp && (
        <small title={stamp.admin_email}>
          {tx('Stamped by {name}', { name: <Untrusted text={stamp.admin_name} /> })}
          <br />
          <Time at={stamp.created_at} />
        </small>
      )}
      {isNext && <small>{nextInWords(progress)}</small>}
    </li>
  );
}

export function nextInWords(progress: Progress): Child {
  return isStuck(progress)
    ? t('Its route cannot be completed')
    : tx('Next: {names}', { names: <Names people={nextStampers(progress)} /> });
}

function YourTurn({ page: { c, approval, progress } }: { page: RequestPage }): Html {
  if (isStuck(progress))
    return (
      <Notice kind="problem">
        {t('Nobody can complete the route of this request. An owner has to change the route, or someone’s role.')}
      </Notice>
    );
  const obstacle = obstacleToStamp(progress, c.var.admin.id);
  const isLast = stepsLeft(progress).length === 1;
  const own =
    approval.route.steps.length > 1 &&
    t(isLast ? 'Yours is the last stamp.' : 'Your stamp passes it on to the next step.');
  return <>{(obstacle || own) && <p class="quiet">{obstacle ? translate(obstacle) : own}</p>}</>;
}

export function Stamps({ page }: { page: RequestPage }): Html {
  const { approval, progress } = page;
  const isWorthShowing =
    isTeam(progress.people) || needsTwoPeople(approval.route) || (approval.state === 'pending' && isStuck(progress));
  if (!isWorthShowing) return raw('');
  // The note of the stamp that approved it is in the outcome.
  const noted = (approval.state === 'approved' ? progress.stamps.slice(0, -1) : progress.stamps).filter(
    ({ note }) => note,
  );
  return (
    <section class="route" aria-label={t('Route')}>
      <ol class="stamps">
        {approval.route.steps.map((step, index) => (
          <StepBox page={page} step={step} index={index} />
        ))}
      </ol>
      {approval.state === 'pending' && <YourTurn page={page} />}
      {noted.map(({ admin_name, note }) => (
        <div class="notice">
          {tx('Note from {name}', { name: <Untrusted text={admin_name} /> })}
          <Note text={note} />
        </div>
      ))}
      {progress.cleared.map(({ admin_name, cleared_at, cleared_reason, note }) => (
        <div class="notice quiet">
          {cleared_reason &&
            tx(CLEARED[cleared_reason], {
              name: <Untrusted text={admin_name} />,
              time: <Time at={cleared_at ?? ''} />,
            })}
          <Note text={note} />
        </div>
      ))}
    </section>
  );
}
