import { raw } from 'hono/html';
import type { Thread } from '../../approvals/comments/comments.ts';
import { listThreads } from '../../approvals/comments/comments.ts';
import { getInbox, queueOf } from '../../approvals/inbox.ts';
import type { RequestKinds } from '../../approvals/kinds.ts';
import { type Approval, getApproval, getProgress } from '../../approvals/requests.ts';
import { getLaterRound, getRounds, noteView } from '../../approvals/rounds/rounds.ts';
import { obstacleToReject } from '../../approvals/routes/progress.ts';
import { isTeam } from '../../approvals/routes/route.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import type { AdminContext } from '../layout/context.ts';
import { Action } from '../layout/controls.tsx';
import { page } from '../layout/page.tsx';
import { Badge, Heading } from '../layout/parts.tsx';
import { threadAnchor } from './comments.tsx';
import { Asker, Due, RequestHeading, StateBadge } from './request-parts.tsx';
import type { RequestPage, RequestView } from './request-view.ts';
import { AskerNote, EarlierRounds } from './rounds.tsx';
import { Stamps } from './stamps.tsx';

function QueueBar({ queue, id }: { queue: string[]; id: string }): Html {
  const place = queue.indexOf(id);
  const [previous, next] = [queue[place - 1], queue[place + 1]];
  return (
    <nav class="queue" aria-label={t('Waiting requests')}>
      {place >= 0 && <span>{t('{place} of {count} waiting', { place: place + 1, count: queue.length })}</span>}
      {previous && (
        <a href={adminPaths.review(previous)} data-key="k">
          {t('← Previous')}
        </a>
      )}
      {next && (
        <a href={adminPaths.review(next)} data-key="j">
          {t('Next →')}
        </a>
      )}
      {place >= 0 && (
        <span class="keys">{t('Keys: j next · k previous · a, then Enter: approve · r note · e fix')}</span>
      )}
    </nav>
  );
}

function JustDecided({ approval, kinds }: { approval: Approval; kinds: RequestKinds }): Html {
  return (
    <Notice kind="done">
      <span data-just-decided>
        {approval.state === 'pending' ? <Badge state="stamped" /> : <StateBadge approval={approval} kinds={kinds} />}{' '}
        <a href={adminPaths.review(approval.id)}>
          <RequestHeading approval={approval} kinds={kinds} />
        </a>
      </span>
    </Notice>
  );
}

function OpenComments({ threads }: { threads: Thread[] }): Html {
  const open = threads.filter(({ resolved_at }) => !resolved_at);
  return (
    <>{open[0] && <a href={`#${threadAnchor(open[0].id)}`}>{t('Open comments: {count}', { count: open.length })}</a>}</>
  );
}

function WithdrawButton({ page: { c, approval, progress } }: { page: RequestPage }): Html {
  const isOwn = approval.state === 'pending' && approval.admin_id === c.var.admin.id;
  // Someone who is alone rejects it.
  const isNeeded = isTeam(progress.people) || !!obstacleToReject(progress, c.var.admin.id);
  if (!isOwn || !isNeeded) return raw('');
  return (
    <div class="actions toolbar">
      <Action
        to={`${adminPaths.review(approval.id)}/withdraw`}
        confirm="Withdraw this request? Any stamps on it are lost."
      >
        {t('Withdraw')}
      </Action>
    </div>
  );
}

export async function showRequest(
  c: AdminContext,
  approval: Approval,
  view: RequestView,
  typed?: RequestPage['typed'],
): Promise<Response> {
  const { approvals, person } = c.var;
  const progress = await getProgress(approvals, person, approval);
  const threads = await listThreads(approvals, person, approval);
  const requestPage = { c, approval, progress, threads, typed };
  const { body, links, previews, seen } = await view.show(requestPage);
  const decidedId = c.req.query('after');
  // A page that opened by itself, after a decision or ahead of a click, may never be read.
  const wasOpenedByPerson = !decidedId && !c.req.header('sec-purpose');
  if (seen !== undefined && wasOpenedByPerson) noteView(approvals, person, approval, seen);

  const inbox = await getInbox(approvals, person);
  const pending = inbox.pending.find(({ id }) => id === approval.id);
  const rounds = await getRounds(approvals, person, approval);
  const later = await getLaterRound(approvals, person, approval);
  const decided = decidedId && (await getApproval(approvals, person, decidedId).catch(() => undefined));
  const content = (
    <>
      {decided && decided.id !== approval.id && <JustDecided approval={decided} kinds={approvals.kinds} />}
      <QueueBar queue={queueOf(inbox)} id={approval.id} />
      <Heading end={<StateBadge approval={approval} kinds={approvals.kinds} />}>
        <RequestHeading approval={approval} kinds={approvals.kinds} />
      </Heading>
      <p class="facts">
        {rounds.number > 1 && <strong>{t('Round {number}', { number: rounds.number })}</strong>}
        <Asker approval={approval} />
        {pending && <Due approval={approval} due={pending.due} />}
        {links}
        {later && <a href={adminPaths.review(later.id)}>{t('Review the latest request')}</a>}
        <OpenComments threads={threads} />
      </p>
      {pending && later && (
        <Notice kind="caution">
          {t('This was asked for again since, perhaps for another time. Read the latest request before you decide.')}
        </Notice>
      )}
      <Stamps page={requestPage} />
      <WithdrawButton page={requestPage} />
      <AskerNote page={requestPage} />
      <EarlierRounds rounds={rounds} kinds={approvals.kinds} />
      {body}
    </>
  );
  return page(c, approval.title, content, { previews, inbox });
}
