import type { RequestKinds } from '../../approvals/kinds.ts';
import { type Approval, getApproval, getDueTime, listQueue } from '../../approvals/requests.ts';
import { type Html, Notice } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { page } from '../layout/page.tsx';
import { Badge, Heading } from '../layout/parts.tsx';
import { Asker, Due, RequestHeading } from './request-parts.tsx';
import type { RequestPage, RequestView } from './request-view.ts';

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
        <Badge state={approval.state} />{' '}
        <a href={adminPaths.review(approval.id)}>
          <RequestHeading approval={approval} kinds={kinds} />
        </a>
      </span>
    </Notice>
  );
}

export async function showRequest(requestPage: RequestPage, view: RequestView): Promise<Response> {
  const { c, approval } = requestPage;
  const { approvals, person } = c.var;
  const { body, links, previews } = await view.show(requestPage);
  const decided = await getApproval(approvals, person, c.req.query('after') ?? '').catch(() => undefined);
  const content = (
    <>
      {decided && decided.id !== approval.id && <JustDecided approval={decided} kinds={approvals.kinds} />}
      <QueueBar queue={await listQueue(approvals, person)} id={approval.id} />
      <Heading end={<Badge state={approval.state} />}>
        <RequestHeading approval={approval} kinds={approvals.kinds} />
      </Heading>
      <p class="facts">
        <Asker approval={approval} />
        {approval.state === 'pending' && (
          <Due approval={approval} due={await getDueTime(approvals, person, approval)} />
        )}
        {links}
      </p>
      {body}
    </>
  );
  return page(c, approval.title, content, { previews });
}
