import { Hono } from 'hono';
import { Refusal } from '../../base/refusal.ts';
import { type Approval, getApproval } from '../core/approvals.ts';
import { requireArticle, requireRevision } from '../core/articles.ts';
import { type Decision, decide, listApprovals, pendingQueue } from '../core/people-only/decisions.ts';
import { reviewRequest } from '../core/people-only/review.ts';
import { type Html, Notice } from '../views/document.tsx';
import { statusOf } from '../views/failure.ts';
import { t } from '../views/language.ts';
import { paths } from '../views/paths.ts';
import { withLineEndingsOf } from './article-form.tsx';
import { page } from './layout.tsx';
import { Badge, Heading, NextPage, Notices, Row, Rows } from './parts.tsx';
import { type AdminContext, readForm, type SignedIn, seeOther } from './request.ts';
import { Asker, Consequence, DecisionBar, type Fix, FixForm, Outcome, Request } from './request-parts.tsx';
import { Preview, ReviewView } from './review.tsx';

function List({ approvals, empty }: { approvals: Approval[]; empty: string }): Html {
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

function QueueBar({ queue, id }: { queue: string[]; id: string }): Html {
  const place = queue.indexOf(id);
  const [previous, next] = [queue[place - 1], queue[place + 1]];
  return (
    <nav class="queue" aria-label={t('Waiting requests')}>
      {place >= 0 && <span>{t('{place} of {count} waiting', { place: place + 1, count: queue.length })}</span>}
      {previous && (
        <a href={paths.review(previous)} data-key="k">
          {t('← Previous')}
        </a>
      )}
      {next && (
        <a href={paths.review(next)} data-key="j">
          {t('Next →')}
        </a>
      )}
      {place >= 0 && (
        <span class="keys">{t('Keys: j next · k previous · a, then Enter: approve · r note · e fix')}</span>
      )}
    </nav>
  );
}

async function showRequest(c: AdminContext, id: string, refused?: { fix?: Fix; refusal: Refusal }): Promise<Response> {
  const { blog, origin } = c.var;
  const approval = await getApproval(blog, id);
  const review = await reviewRequest(blog, approval);
  const { article, revision, obstacles } = review;
  const decided = await getApproval(blog, c.req.query('after') ?? '').catch(() => undefined);
  const isPending = approval.state === 'pending';
  const isToPublish = isPending && approval.action === 'publish';
  const newer = article.approval?.state === 'pending' && article.approval.id !== id && article.approval;
  const content = (
    <>
      {decided && (
        <Notice kind="done">
          <span data-just-decided>
            <Badge state={decided.state} />{' '}
            <a href={paths.review(decided.id)}>
              <Request approval={decided} />
            </a>
          </span>
        </Notice>
      )}
      <QueueBar queue={await pendingQueue(blog)} id={id} />
      <Heading end={<Badge state={approval.state} />}>
        <Request approval={approval} />
      </Heading>
      <p class="facts">
        <Asker approval={approval} />
        <a href={paths.editor(article.id)}>{t('Open the article')}</a>
        {article.live_slug && <a href={paths.article(article.live_slug)}>{t('See it live')}</a>}
        {newer && <a href={paths.review(newer.id)}>{t('Review the latest request')}</a>}
      </p>
      {refused && <Notices kind="problem" messages={[refused.refusal.message]} />}
      {isPending ? (
        <p class="consequence">
          <Consequence approval={approval} url={origin + paths.article(revision.slug)} />
        </p>
      ) : (
        <Outcome approval={approval} />
      )}
      {(refused?.fix || (isToPublish && revision.number === article.newest_revision)) && (
        <FixForm id={id} fix={refused?.fix ?? revision} isOpen={!!refused?.fix} />
      )}
      {isToPublish ? <ReviewView review={review} /> : <Preview review={review} />}
      {isPending && !refused?.fix && <DecisionBar id={id} canApprove={!isToPublish || !obstacles.length} />}
    </>
  );
  return page(c, approval.title, content, {
    previews: review.shown.facts,
    status: refused && statusOf(refused.refusal),
  });
}

/** Goes on to the next request that waits, or else shows the outcome. */
async function submit(c: AdminContext, state: Decision['state'], fix?: Fix): Promise<Response> {
  const { blog, person } = c.var;
  const id = c.req.param('id') ?? '';
  const before = await pendingQueue(blog);
  try {
    await decide(blog, person, { id, state, fix, note: (await readForm(c))('note') });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    // The page comes back with the fix that was typed, and with the way to a newer request.
    return showRequest(c, id, { fix, refusal });
  }
  const waiting = new Set(await pendingQueue(blog));
  const next = [...before.slice(before.indexOf(id)), ...waiting].find((other) => waiting.has(other));
  return seeOther(c, next ? `${paths.review(next)}?after=${id}` : paths.review(id));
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
  .post('/:id/approve', (c) => submit(c, 'approved'))
  .post('/:id/reject', (c) => submit(c, 'rejected'))
  .post('/:id/fix', async (c) => {
    const { blog } = c.var;
    const { article_id, revision } = await getApproval(blog, c.req.param('id'));
    const base = await requireRevision(blog, await requireArticle(blog, article_id), revision ?? undefined);
    const field = await readForm(c);
    const fix = { title: field('title'), summary: field('summary'), body: withLineEndingsOf(base.body, field('body')) };
    return submit(c, 'approved', fix);
  });
