import type { Approval } from '../../approvals/requests.ts';
import { getDueTime, listApprovals, listQueue } from '../../approvals/requests.ts';
import type { Page } from '../../base/paging.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import type { AdminContext } from '../layout/context.ts';
import { page } from '../layout/page.tsx';
import { Badge, Heading, NextPage, Row, Rows } from '../layout/parts.tsx';
import { Asker, Due, RequestHeading } from './request-parts.tsx';

async function rowOf(c: AdminContext, approval: Approval): Promise<Awaited<Html>> {
  const { approvals, person } = c.var;
  const due = approval.state === 'pending' && (
    <Due approval={approval} due={await getDueTime(approvals, person, approval)} />
  );
  return (
    <Row detail={[<Asker approval={approval} />, due && [' · ', due]]} end={<Badge state={approval.state} />}>
      <a href={adminPaths.review(approval.id)}>
        <RequestHeading approval={approval} kinds={approvals.kinds} />
      </a>
    </Row>
  );
}

export async function showQueue(c: AdminContext): Promise<Response> {
  const { approvals, person } = c.var;
  const waiting = await listApprovals(approvals, person, true, c.req.query('waiting'));
  const earlier = await listApprovals(approvals, person, false, c.req.query('earlier'));
  const rowsOf = ({ items }: Page<Approval>) => Promise.all(items.map((approval) => rowOf(c, approval)));
  const [oldest] = await listQueue(approvals, person);
  const start = oldest && (
    <a class="button primary" href={adminPaths.review(oldest)} data-key="j">
      {t('Start reviewing')}
    </a>
  );
  return page(
    c,
    t('Approvals'),
    <>
      <Heading end={start}>{t('Approvals')}</Heading>
      <Rows empty={t('Nothing is waiting for a decision.')}>{await rowsOf(waiting)}</Rows>
      <NextPage name="waiting" cursor={waiting.nextCursor} />
      <h2>{t('Earlier')}</h2>
      <Rows empty={t('None yet.')}>{await rowsOf(earlier)}</Rows>
      <NextPage name="earlier" cursor={earlier.nextCursor} />
    </>,
  );
}
