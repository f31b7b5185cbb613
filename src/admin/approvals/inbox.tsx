import type { Child } from 'hono/jsx';
import type { Inbox, InboxEntry, PendingRequest } from '../../approvals/inbox.ts';
import { getInbox, getPendingRequests, queueOf } from '../../approvals/inbox.ts';
import type { Approval } from '../../approvals/requests.ts';
import { listApprovals } from '../../approvals/requests.ts';
import { isStuck } from '../../approvals/routes/progress.ts';
import type { Page } from '../../base/paging.ts';
import { isId, readPage } from '../../base/paging.ts';
import type { Html } from '../../web/document.tsx';
import type { Phrase } from '../../web/language.ts';
import { t } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import type { AdminContext } from '../layout/context.ts';
import { page } from '../layout/page.tsx';
import { Heading, NextPage, Row, Rows, Tabs, Untrusted } from '../layout/parts.tsx';
import { Asker, Due, RequestHeading, StateBadge } from './request-parts.tsx';
import { nextInWords } from './stamps.tsx';

const PAGE_SIZE = 50;

const VIEWS = { waiting: 'Waiting for me', asked: 'Asked by me', all: 'All requests' } satisfies Record<string, Phrase>;

type View = keyof typeof VIEWS;

const NOTHING_PENDING: Record<View, Phrase> = {
  waiting: 'Nothing is waiting for you.',
  asked: 'None of your requests is waiting.',
  all: 'Nothing is waiting for a decision.',
};

export function RequestRow({ c, approval, more }: { c: AdminContext; approval: Approval; more?: Child }): Html {
  const { kinds } = c.var.approvals;
  const summary = kinds.get(approval.kind)?.summaryOf?.(approval);
  return (
    <Row detail={[<Asker approval={approval} />, more]} end={<StateBadge approval={approval} kinds={kinds} />}>
      <a href={adminPaths.review(approval.id)}>
        <RequestHeading approval={approval} kinds={kinds} />
      </a>
      {summary && (
        <div class="summary">
          <Untrusted text={summary} />
        </div>
      )}
    </Row>
  );
}

function PendingRow({ c, request, isTeam }: { c: AdminContext; request: PendingRequest; isTeam: boolean }): Html {
  const { approval, progress, due } = request;
  const count = approval.route.steps.length;
  const more = (
    <>
      {' · '}
      <Due approval={approval} due={due} />
      {(isTeam || isStuck(progress)) && (
        <span class="due">
          {count > 1 && `${t('Stamps: {given} of {count}', { given: progress.stamps.length, count })} · `}
          {nextInWords(progress)}
        </span>
      )}
    </>
  );
  return <RequestRow c={c} approval={approval} more={more} />;
}

function pendingIn(view: View, { pending }: Inbox): InboxEntry[] {
  if (view === 'waiting') return pending.filter(({ isWaitingForMe }) => isWaitingForMe);
  return view === 'asked' ? pending.filter(({ isAskedByMe }) => isAskedByMe) : pending;
}

/** Their order is by due time, which changes, so a cursor is a place in the list. */
function pageOfPending(pending: InboxEntry[], cursor: string | undefined): Promise<Page<InboxEntry>> {
  return readPage({
    name: 'pending',
    isKey: isId,
    keyOf: (entry: InboxEntry) => pending.indexOf(entry) + 1,
    cursor,
    size: PAGE_SIZE,
    find: async (start = 0, limit) => pending.slice(start, start + limit),
  });
}

async function earlierRequests(c: AdminContext, view: View): Promise<Child> {
  const filter = { state: 'ended', isOwn: view === 'asked', cursor: c.req.query('earlier') } as const;
  const { items, nextCursor } = await listApprovals(c.var.approvals, c.var.person, filter);
  return (
    <>
      <h2>{t('Earlier')}</h2>
      <Rows empty={t('None yet.')}>
        {items.map((approval) => (
          <RequestRow c={c} approval={approval} />
        ))}
      </Rows>
      <NextPage name="earlier" cursor={nextCursor} query={{ view }} />
    </>
  );
}

export async function showInbox(c: AdminContext): Promise<Response> {
  const { approvals, person } = c.var;
  const inbox = await getInbox(approvals, person);
  const views = Object.keys(VIEWS) as View[];
  const view = inbox.isTeam ? (views.find((known) => known === c.req.query('view')) ?? 'waiting') : 'all';
  const { items, nextCursor } = await pageOfPending(pendingIn(view, inbox), c.req.query('waiting'));
  const requests = await getPendingRequests(approvals, person, items);
  const tabs = views.map((name) => {
    const count = pendingIn(name, inbox).length + (name === 'waiting' ? inbox.returned.length : 0);
    const text = [t(VIEWS[name]), count > 0 && [' ', <span class="badge">{count}</span>]];
    return { href: `/admin/approvals?view=${name}`, isCurrent: name === view, text };
  });
  const returned = view === 'waiting' ? inbox.returned : [];
  const [first] = queueOf(inbox);
  const start = first && (
    <a class="button primary" href={adminPaths.review(first)} data-key="j">
      {t('Start reviewing')}
    </a>
  );
  const content = (
    <>
      <Heading end={start}>{t('Approvals')}</Heading>
      {inbox.isTeam && <Tabs label="Approvals" tabs={tabs} />}
      <Rows empty={!returned.length && t(NOTHING_PENDING[view])}>
        {requests.map((request) => (
          <PendingRow c={c} request={request} isTeam={inbox.isTeam} />
        ))}
      </Rows>
      <NextPage name="waiting" cursor={nextCursor} query={{ view }} />
      {returned.length > 0 && <h2>{t('Came back to you')}</h2>}
      <Rows>
        {returned.map((approval) => (
          <RequestRow c={c} approval={approval} />
        ))}
      </Rows>
      {view !== 'waiting' && (await earlierRequests(c, view))}
    </>
  );
  return page(c, t('Approvals'), content, { inbox });
}
