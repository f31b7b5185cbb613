import { Hono } from 'hono';
import { withdraw } from '../../approvals/asking.ts';
import { addComment, replyToComment, resolveThread } from '../../approvals/comments/comments.ts';
import { decide } from '../../approvals/decisions.ts';
import { getInbox, queueOf } from '../../approvals/inbox.ts';
import type { Approval } from '../../approvals/requests.ts';
import { getApproval } from '../../approvals/requests.ts';
import { getLaterRound, noteView } from '../../approvals/rounds/rounds.ts';
import { Refusal } from '../../base/refusal.ts';
import { noSuchPage } from '../../web/failure.ts';
import { adminPaths } from '../../web/paths.ts';
import type { AdminContext, SignedIn } from '../layout/context.ts';
import { readForm, seeOther } from '../layout/context.ts';
import { formOn, showRefused } from '../layout/refused-form.tsx';
import { pathWithNotice, redirectWithNotice } from '../layout/success-notice.tsx';
import { chosenView, threadAnchor } from './comments.tsx';
import { redirectWithForm } from './form-redirect.ts';
import { showInbox } from './inbox.tsx';
import { INPUT_VIEW } from './input-view.tsx';
import { showRequest } from './request-page.tsx';
import type { RequestPage, RequestView, RequestViews } from './request-view.ts';

const FORMS = {
  decide: '/:id/:button{approve|fix|reject}',
  withdraw: '/:id/withdraw',
  amend: '/:id/amend',
  retry: '/:id/retry',
  comment: '/:id/comments',
  answer: '/:id/comments/:comment/:verb{reply|resolve|reopen}',
};

type Act = (c: AdminContext, approval: Approval) => Promise<Response>;

async function withdrawRequest(c: AdminContext, { id }: Approval): Promise<Response> {
  await withdraw(c.var.approvals, c.var.person, id);
  return redirectWithNotice(c, adminPaths.review(id), 'withdrawn');
}

function backToThread(c: AdminContext, { id }: Approval, threadId: string, hasSavedText: boolean): Response {
  const path = adminPaths.review(id) + chosenView(c);
  return seeOther(c, `${hasSavedText ? pathWithNotice('commented', path) : path}#${threadAnchor(threadId)}`);
}

async function answerComment(c: AdminContext, approval: Approval): Promise<Response> {
  const { approvals, person } = c.var;
  const { comment = '', verb } = c.req.param();
  if (verb === 'reply') await replyToComment(approvals, person, comment, (await readForm(c))('text'));
  else await resolveThread(approvals, person, comment, verb === 'resolve');
  return backToThread(c, approval, comment, verb === 'reply');
}

export function approvalRoutes(views: RequestViews): Hono<SignedIn> {
  const viewOf = ({ kind }: Approval): RequestView => views[kind] ?? INPUT_VIEW;
  const requestOf = (c: AdminContext): Promise<Approval> =>
    getApproval(c.var.approvals, c.var.person, c.req.param('id') ?? '');

  async function show(c: AdminContext, typed?: RequestPage['typed']): Promise<Response> {
    const approval = await requestOf(c);
    return showRequest(c, approval, viewOf(approval), typed);
  }

  function onRequest(act: Act): (c: AdminContext) => Promise<Response> {
    return formOn(
      (c: AdminContext) => show(c),
      async (c) => act(c, await requestOf(c)),
    );
  }

  /** Goes on to the next request that waits for this person, or else shows the outcome. A failure is always shown. */
  async function submit(c: AdminContext): Promise<Response> {
    const { approvals, person } = c.var;
    const [field, approval, button] = [await readForm(c), await requestOf(c), c.req.param('button')];
    const { id } = approval;
    const typed = { note: field('note'), fix: await viewOf(approval).readFix?.(c, approval) };
    const [seen, position] = [field('seen') || undefined, field('position') || undefined];
    const before = queueOf(await getInbox(approvals, person));
    try {
      const isFixUnsent = button === 'approve' && typed.fix && !viewOf(approval).isFixAChoice;
      if (isFixUnsent) throw new Refusal('request.fix_not_sent', {});
      await decide(approvals, person, {
        id,
        state: button === 'reject' ? 'rejected' : 'approved',
        ...typed,
        seen,
        position,
      });
    } catch (error) {
      return showRefused(c, error, () => show(c, typed));
    }
    await viewOf(approval).awaitOutcome?.(c, approval);
    if (seen) noteView(approvals, person, approval, seen);
    const { outcome } = await getApproval(approvals, person, id);
    if (outcome === 'failed' || outcome === 'unknown') return seeOther(c, `${adminPaths.review(id)}?after=${id}`);
    const waiting = new Set(queueOf(await getInbox(approvals, person)));
    const next = [...before.slice(Math.max(0, before.indexOf(id))), ...waiting].find((other) => waiting.has(other));
    const withFix = typed.fix ? await getLaterRound(approvals, person, approval) : undefined;
    return seeOther(c, `${adminPaths.review(next ?? withFix?.id ?? id)}?after=${id}`);
  }

  /** A note or a fix that was being typed goes along to the new request's page, still unsent. */
  async function amend(c: AdminContext): Promise<Response> {
    const approval = await requestOf(c);
    const view = viewOf(approval);
    if (!view.amend) throw noSuchPage();
    const typed = { note: (await readForm(c))('note'), fix: await view.readFix?.(c, approval) };
    try {
      const done = await view.amend(c, approval);
      const path = adminPaths.review(((await getLaterRound(c.var.approvals, c.var.person, approval)) ?? approval).id);
      if (!typed.note && !typed.fix) return redirectWithNotice(c, path, done);
      return redirectWithForm(c, `${path}?from=${approval.id}`, done);
    } catch (error) {
      return showRefused(c, error, () => show(c, typed));
    }
  }

  /** Where `amend` sends its form on to. It changes nothing. */
  async function showWithTyped(c: AdminContext): Promise<Response> {
    const approval = await requestOf(c);
    const earlier = await getApproval(c.var.approvals, c.var.person, c.req.query('from') ?? approval.id);
    if (earlier.first_round !== approval.first_round) throw noSuchPage();
    const view = viewOf(approval);
    const note = (await readForm(c))('note');
    const typedFix = await view.readFix?.(c, earlier);
    if (!typedFix || approval.state !== 'pending') return show(c, { note, fix: typedFix, isCarried: true });
    const fix = await view.moveFix?.(c, typedFix, earlier, approval);
    return show(c, { note, fix, outdatedFix: fix ? undefined : typedFix, isCarried: true });
  }

  async function retry(c: AdminContext, approval: Approval): Promise<Response> {
    const view = viewOf(approval);
    if (!view.retry) throw noSuchPage();
    await view.retry(c, approval);
    await view.awaitOutcome?.(c, approval);
    return seeOther(c, adminPaths.review(approval.id));
  }

  async function comment(c: AdminContext, approval: Approval): Promise<Response> {
    const given = {
      id: approval.id,
      text: (await readForm(c))('text'),
      pointer: await viewOf(approval).readPointer?.(c),
    };
    return backToThread(c, approval, await addComment(c.var.approvals, c.var.person, given), true);
  }

  return (
    new Hono<SignedIn>()
      .get('/', showInbox)
      .get('/:id', (c) => show(c))
      .post('/:id', showWithTyped)
      .post(FORMS.decide, submit)
      .post(FORMS.amend, amend)
      .post(FORMS.withdraw, onRequest(withdrawRequest))
      .post(FORMS.retry, onRequest(retry))
      .post(FORMS.comment, onRequest(comment))
      .post(FORMS.answer, onRequest(answerComment))
      // Where a refused form leaves the browser.
      .on('GET', Object.values(FORMS), (c) => seeOther(c, adminPaths.review(c.req.param('id') ?? '')))
  );
}
