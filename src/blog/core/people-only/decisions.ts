import { Refusal } from '../../../base/refusal.ts';
import { type Approval, countPending, findApprovals, findQueue, saveDecision } from '../../store/approvals.ts';
import type { Person } from '../actor.ts';
import { getApproval } from '../approvals.ts';
import { requireArticle, requireRevision, requireWritableArticle } from '../articles.ts';
import type { Blog } from '../blog.ts';
import { type Change, change } from '../change.ts';
import { type Content, changeContent, isSameContent } from '../content.ts';
import { type NextRevision, saveOnTop } from '../drafts.ts';
import { exactText, LIMITS } from '../fields.ts';
import { getOrigins } from '../origins.ts';
import { isId, type Page, readPage } from '../paging.ts';
import { renderingOf } from '../rendering.ts';
import { now } from '../time.ts';
import { offload } from '../worker/pool.ts';
import { goLive, moveToTrash, schedule, takeDown } from './pointers.ts';

export function countPendingApprovals(blog: Blog): Promise<number> {
  return countPending(blog, now());
}

export function listApprovals(blog: Blog, pending: boolean, cursor?: string): Promise<Page<Approval>> {
  return readPage({
    name: 'approvals',
    isKey: isId,
    keyOf: ({ position }) => position,
    cursor,
    size: 50,
    find: (before, limit) => findApprovals(blog, { pending, before, limit }, now()),
  });
}

export function pendingQueue(blog: Blog): Promise<string[]> {
  return findQueue(blog, now());
}

export interface Decision {
  id: string;
  state: 'approved' | 'rejected';
  note?: string;
  /** The reviewer's own changes to the revision that was asked for. They are saved and published with the approval. */
  fix?: Partial<Content>;
}

export async function decide(blog: Blog, person: Person, { id, state, note = '', fix }: Decision): Promise<void> {
  const asked = await getApproval(blog, id);
  const { article_id, revision } = asked;
  const fixed = state === 'approved' && fix ? await prepareFix(blog, asked, fix) : undefined;
  // Usually the review page has done this. Search needs it from the moment that the revision is live.
  if (state === 'approved' && revision) await renderingOf(blog, article_id, revision);

  await change(blog, person, async (current) => {
    const { tx, at, record } = current;
    const approval = await getApproval(tx, id);
    if (approval.state !== 'pending') {
      throw new Refusal(`This request is already ${approval.state}, so nothing was done.`, 'conflict');
    }
    const text = exactText('note', note.trim(), LIMITS.note) || null;
    await saveDecision(tx, id, {
      state,
      note: text,
      decided_by: person.adminId,
      decided_at: at,
      fixed_revision: fixed?.number ?? null,
    });
    if (fixed) await saveOnTop(current, person, fixed);
    await record(state === 'approved' ? 'approval.approve' : 'approval.reject', { article_id, approval_id: id });
    if (state === 'approved') await carryOut(current, { ...approval, revision: fixed?.number ?? revision });
  });
  if (fixed) await renderingOf(blog, article_id, fixed.number);
}

/** On top of the very revision that the reviewer was shown, so that a fix can carry no other text with it. */
async function prepareFix(
  blog: Blog,
  { article_id: id, revision }: Approval,
  fix: Partial<Content>,
): Promise<NextRevision | undefined> {
  if (revision === null) throw new Refusal('Only a request to publish can be fixed.');
  const base = await requireRevision(blog, await requireArticle(blog, id), revision);
  const content = changeContent(base, fix);
  return isSameContent(base, content)
    ? undefined
    : { id, number: revision + 1, content, examined: await offload('examine', content, await getOrigins(blog)) };
}

async function carryOut(current: Change, { article_id, action, revision, publish_at }: Approval): Promise<void> {
  const article = await requireWritableArticle(current.tx, article_id);
  if (action === 'delete') return moveToTrash(current, article);
  if (action === 'unpublish') return takeDown(current, article);
  const number = revision as number;
  if (publish_at && publish_at > current.at) return schedule(current, article, number, publish_at);
  return goLive(current, article, number);
}
