import { Hono } from 'hono';
import { decide, listApprovals, pendingQueue } from '../../approvals/decisions.ts';
import { type Approval, getApproval } from '../../approvals/requests.ts';
import { Refusal } from '../../base/refusal.ts';
import { findRevision } from '../../blog/articles/articles.ts';
import { withLineEndingsOf } from '../../blog/articles/text/line-endings.ts';
import { paths } from '../../blog/paths.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';
import { type AdminContext, readForm, type SignedIn, seeOther } from '../layout/context.ts';
import { page } from '../layout/page.tsx';
import { Badge, Heading, NextPage, Row, Rows } from '../layout/parts.tsx';
import { showRefused } from '../layout/refused-form.tsx';
import type { Fix } from './decision-form.tsx';
import { showRequest } from './request-page.tsx';
import { Asker, Due, Request } from './request-parts.tsx';

function List({ approvals, empty }: { approvals: Approval[]; empty: string }): Html {
  return (
    <Rows empty={empty}>
      {approvals.map((approval) => (
        <Row
          detail={
            <>
              <Asker approval={approval} />
              {approval.state === 'pending' && (
                <>
                  {' '}
                  · <Due approval={approval} />
                </>
              )}
            </>
          }
          end={<Badge state={approval.state} />}
        >
          <a href={paths.review(approval.id)}>
            <Request approval={approval} />
          </a>
        </Row>
      ))}
    </Rows>
  );
}

/** The form's fix, unless it is the text that was asked for. */
async function readFix(c: AdminContext, { article_id, revision }: Approval): Promise<Fix | undefined> {
  const field = await readForm(c);
  const fix = { title: field('title'), summary: field('summary'), body: field('body') };
  if (revision === null || (!fix.title && !fix.body)) return undefined;
  const base = await findRevision(c.var.blog, article_id, revision);
  if (!base) return fix;
  fix.body = withLineEndingsOf(base.body, fix.body);
  return fix.title === base.title && fix.summary === base.summary && fix.body === base.body ? undefined : fix;
}

/** Goes on to the next request that waits, or else shows the outcome. */
async function submit(c: AdminContext, id: string, button: string): Promise<Response> {
  const { blog, person } = c.var;
  const field = await readForm(c);
  const typed = { note: field('note'), fix: await readFix(c, await getApproval(blog, id)) };
  const before = await pendingQueue(blog);
  try {
    if (button === 'approve' && typed.fix)
      throw new Refusal('You have changed the text. Use the button under your fix, or undo it first.');
    const state = button === 'reject' ? 'rejected' : 'approved';
    await decide(blog, person, { id, state, ...typed, seen: field('seen') || undefined });
  } catch (error) {
    return showRefused(c, error, () => showRequest(c, id, typed));
  }
  const waiting = new Set(await pendingQueue(blog));
  const next = [...before.slice(before.indexOf(id)), ...waiting].find((other) => waiting.has(other));
  return seeOther(c, `${paths.review(next ?? id)}?after=${id}`);
}

export const approvalRoutes = new Hono<SignedIn>()
  .get('/', async (c) => {
    const waiting = await listApprovals(c.var.blog, true, c.req.query('waiting'));
    const earlier = await listApprovals(c.var.blog, false, c.req.query('earlier'));
    const [oldest] = await pendingQueue(c.var.blog);
    return page(
      c,
      t('Approvals'),
      <>
        <Heading
          end={
            oldest && (
              <a class="button primary" href={paths.review(oldest)} data-key="j">
                {t('Start reviewing')}
              </a>
            )
          }
        >
          {t('Approvals')}
        </Heading>
        <List approvals={waiting.items} empty={t('Nothing is waiting for a decision.')} />
        <NextPage name="waiting" cursor={waiting.nextCursor} />
        <h2>{t('Earlier')}</h2>
        <List approvals={earlier.items} empty={t('None yet.')} />
        <NextPage name="earlier" cursor={earlier.nextCursor} />
      </>,
    );
  })
  .get('/:id', (c) => showRequest(c, c.req.param('id')))
  .post('/:id/:button{approve|fix|reject}', (c) => submit(c, c.req.param('id'), c.req.param('button')))
  // Where a refused decision leaves the browser.
  .get('/:id/:button{approve|fix|reject}', (c) => seeOther(c, paths.review(c.req.param('id'))));
