import { Hono } from 'hono';
import { decide } from '../../approvals/decisions.ts';
import type { Approval } from '../../approvals/requests.ts';
import { getApproval, listQueue } from '../../approvals/requests.ts';
import { Refusal } from '../../base/refusal.ts';
import { adminPaths } from '../../web/paths.ts';
import type { AdminContext, SignedIn } from '../layout/context.ts';
import { readForm, seeOther } from '../layout/context.ts';
import { showRefused } from '../layout/refused-form.tsx';
import { INPUT_VIEW } from './input-view.tsx';
import { showQueue } from './queue.tsx';
import { showRequest } from './request-page.tsx';
import type { RequestPage, RequestView, RequestViews } from './request-view.ts';

export function approvalRoutes(views: RequestViews): Hono<SignedIn> {
  const viewOf = ({ kind }: Approval): RequestView => views[kind] ?? INPUT_VIEW;

  async function show(c: AdminContext, id: string, typed?: RequestPage['typed']): Promise<Response> {
    const approval = await getApproval(c.var.approvals, c.var.person, id);
    return showRequest({ c, approval, typed }, viewOf(approval));
  }

  /** Goes on to the next request that waits, or else shows the outcome. */
  async function submit(c: AdminContext, id: string, button: string): Promise<Response> {
    const { approvals, person } = c.var;
    const field = await readForm(c);
    const approval = await getApproval(approvals, person, id);
    const typed = { note: field('note'), fix: await viewOf(approval).readFix?.(c, approval) };
    const before = await listQueue(approvals, person);
    try {
      if (button === 'approve' && typed.fix) throw new Refusal('request.fix_not_sent', {});
      const state = button === 'reject' ? 'rejected' : 'approved';
      await decide(approvals, person, { id, state, ...typed, seen: field('seen') || undefined });
    } catch (error) {
      return showRefused(c, error, () => show(c, id, typed));
    }
    const waiting = new Set(await listQueue(approvals, person));
    const next = [...before.slice(before.indexOf(id)), ...waiting].find((other) => waiting.has(other));
    return seeOther(c, `${adminPaths.review(next ?? id)}?after=${id}`);
  }

  return (
    new Hono<SignedIn>()
      .get('/', showQueue)
      .get('/:id', (c) => show(c, c.req.param('id')))
      .post('/:id/:button{approve|fix|reject}', (c) => submit(c, c.req.param('id'), c.req.param('button')))
      // Where a refused decision leaves the browser.
      .get('/:id/:button{approve|fix|reject}', (c) => seeOther(c, adminPaths.review(c.req.param('id'))))
  );
}
