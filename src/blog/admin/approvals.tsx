import { Hono } from 'hono';
import { type Approval, getApproval } from '../core/approvals.ts';
import { LIMITS } from '../core/fields.ts';
import { decide, listApprovals } from '../core/people-only/decisions.ts';
import { reviewRequest } from '../core/people-only/review.ts';
import { type Html, Notice } from '../views/document.tsx';
import { paths } from '../views/paths.ts';
import { page } from './layout.tsx';
import { Badge, NextPage, Row, Rows, Time, Untrusted, Who } from './parts.tsx';
import { type AdminContext, readForm, type SignedIn, seeOther } from './request.ts';
import { Preview, ReviewView } from './review.tsx';

const VERBS = { publish: 'Publish', unpublish: 'Unpublish', delete: 'Delete' };

function Request({ approval }: { approval: Approval }): Html {
  return (
    <>
      {VERBS[approval.action]} “<Untrusted text={approval.title} />”
    </>
  );
}

function Asker({ approval }: { approval: Approval }): Html {
  return (
    <>
      Asked by <Who admin={approval.admin_name} token={approval.token_name} /> · <Time at={approval.created_at} />
    </>
  );
}

function Queue({ approvals, empty }: { approvals: Approval[]; empty: string }): Html {
  return (
    <Rows empty={empty}>
      {approvals.map((approval) => (
        <Row detail={<Asker approval={approval} />} end={<Badge state={approval.state} />}>
          <a href={paths.review(approval.id)}>
            <Request approval={approval} />
          </a>
        </Row>
      ))}
    </Rows>
  );
}

function Consequence({ approval, address }: { approval: Approval; address: string }): Html {
  const { action, revision, publish_at } = approval;
  if (action === 'delete')
    return <>Approving moves the article to the trash. Readers lose it, and a person can restore it.</>;
  if (action === 'unpublish') return <>Approving makes the article a draft. Readers lose it, and any schedule ends.</>;
  const isForLater = publish_at && Date.parse(publish_at) > Date.now();
  return (
    <>
      Approving makes revision {revision} public at <code>{address}</code>{' '}
      <strong>
        {isForLater ? (
          <>
            on <Time at={publish_at} />
          </>
        ) : (
          'at once'
        )}
      </strong>
      {publish_at && !isForLater && ', since the time that was asked for has passed'}.
    </>
  );
}

function Outcome({ approval }: { approval: Approval }): Html {
  const { state, decider_name, decided_at, publish_at, note } = approval;
  if (state === 'expired')
    return <Notice kind="caution">Nobody decided within 7 days, so this request expired.</Notice>;
  if (state === 'superseded') {
    return <Notice kind="caution">The article changed before anyone decided, so this request is superseded.</Notice>;
  }
  return (
    <Notice kind={state === 'approved' ? 'done' : 'caution'}>
      {state === 'approved' ? 'Approved' : 'Rejected'} by <bdi>{decider_name}</bdi> on <Time at={decided_at ?? ''} />
      {state === 'approved' && publish_at && (
        <>
          , to be live from <Time at={publish_at} />
        </>
      )}
      .{note && <blockquote>{note}</blockquote>}
    </Notice>
  );
}

function Decision({ id, canApprove }: { id: string; canApprove: boolean }): Html {
  return (
    <form method="post" action={`${paths.review(id)}/reject`} class="decision">
      <textarea
        name="note"
        rows={1}
        maxlength={LIMITS.note}
        aria-label="Note"
        placeholder="Note for the agent (optional)"
      />
      <button type="submit">Reject</button>
      <button type="submit" class="primary" formaction={`${paths.review(id)}/approve`} disabled={!canApprove}>
        Approve
      </button>
    </form>
  );
}

async function submit(c: AdminContext, state: 'approved' | 'rejected'): Promise<Response> {
  const id = c.req.param('id') ?? '';
  await decide(c.var.blog, c.var.person, { id, state, note: (await readForm(c))('note') });
  return seeOther(c, paths.review(id));
}

export const approvalRoutes = new Hono<SignedIn>()
  .get('/', async (c) => {
    const waiting = await listApprovals(c.var.blog, true, c.req.query('waiting'));
    const earlier = await listApprovals(c.var.blog, false, c.req.query('earlier'));
    return page(
      c,
      'Approvals',
      <>
        <h1>Approvals</h1>
        <Queue approvals={waiting.items} empty="Nothing is waiting for a decision." />
        <NextPage name="waiting" cursor={waiting.nextCursor} />
        <h2>Earlier</h2>
        <Queue approvals={earlier.items} empty="None yet." />
        <NextPage name="earlier" cursor={earlier.nextCursor} />
      </>,
    );
  })
  .get('/:id', async (c) => {
    const approval = await getApproval(c.var.blog, c.req.param('id'));
    const review = await reviewRequest(c.var.blog, approval);
    const { article, revision, obstacles } = review;
    const isPending = approval.state === 'pending';
    const isPublish = approval.action === 'publish';
    const newer = article.approval?.state === 'pending' && article.approval.id !== approval.id && article.approval;
    return page(
      c,
      `${VERBS[approval.action]} request`,
      <>
        <div class="heading">
          <h1>
            <Request approval={approval} />
          </h1>
          <Badge state={approval.state} />
        </div>
        <p class="facts">
          <span>
            <Asker approval={approval} />
          </span>
          <a href={paths.editor(article.id)}>Open the article</a>
          {article.live_slug && <a href={paths.article(article.live_slug)}>See it live</a>}
          {newer && <a href={paths.review(newer.id)}>Review the latest request</a>}
        </p>
        {isPending ? (
          <p class="consequence">
            <Consequence approval={approval} address={c.var.origin + paths.article(revision.slug)} />
          </p>
        ) : (
          <Outcome approval={approval} />
        )}
        {isPending && isPublish ? <ReviewView review={review} /> : <Preview review={review} />}
        {isPending && <Decision id={approval.id} canApprove={!isPublish || !obstacles.length} />}
      </>,
      { previews: review.shown.facts },
    );
  })
  .post('/:id/approve', (c) => submit(c, 'approved'))
  .post('/:id/reject', (c) => submit(c, 'rejected'));
