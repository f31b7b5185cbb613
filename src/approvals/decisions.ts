import type { Person } from '../audit/actor.ts';
import { type Change, change } from '../audit/change.ts';
import { exactText, LIMITS } from '../base/fields.ts';
import { isId, type Page, readPage } from '../base/paging.ts';
import { Refusal } from '../base/refusal.ts';
import { now } from '../base/time.ts';
import { type Article, requireArticle, requireRevision, requireWritableArticle } from '../blog/articles/articles.ts';
import { type Content, isSameContent } from '../blog/articles/content.ts';
import { type NextRevision, saveOnTop } from '../blog/articles/drafts.ts';
import { cleanContent } from '../blog/articles/editing.ts';
import type { Blog } from '../blog/blog.ts';
import { getOrigins } from '../blog/images/origins.ts';
import { goLive, moveToTrash, schedule, takeDown } from '../blog/publishing/transitions.ts';
import { renderContent } from '../blog/rendering/recent-renderings.ts';
import { renderingOf } from '../blog/rendering/renderings.ts';
import { offload } from '../blog/worker/pool.ts';
import { type Approval, countPending, findApprovals, findQueue, saveDecision, saveOutcome } from './queries.ts';
import { getApproval } from './requests.ts';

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
  /** The reviewer's own changes to the revision that was asked for. They are saved either way, and published with an approval. */
  fix?: Partial<Content>;
  /** What `publicStateOf` gave when the reviewer was shown the request. */
  seen?: string;
}

/** A schedule can change what is live under a pending request, and with it the difference that approving makes. */
export function publicStateOf({ live_revision, scheduled_revision, scheduled_at }: Article): string {
  return [live_revision, scheduled_revision, scheduled_at].join(' ');
}

function requirePending(approval: Approval): Approval {
  if (approval.state === 'pending') return approval;
  throw new Refusal(`This request is already ${approval.state}, so nothing was done.`, 'conflict');
}

export async function decide(blog: Blog, person: Person, { id, state, note = '', fix, seen }: Decision): Promise<void> {
  const asked = requirePending(await getApproval(blog, id));
  const { article_id, revision } = asked;
  const fixed = fix && (await prepareFix(blog, asked, fix));
  // Ahead of the transaction, which stores the rendering and would otherwise wait for the renderer.
  if (state === 'approved' && revision)
    await (fixed ? renderContent(blog, fixed.content) : renderingOf(blog, article_id, revision));

  await change(blog, person, async (current) => {
    const { tx, at, record } = current;
    const approval = requirePending(await getApproval(tx, id));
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
    if (state === 'approved') await carryOut(current, { ...approval, revision: fixed?.number ?? revision }, seen);
  });
}

/** On top of the very revision that the reviewer was shown, so that a fix can carry no other text with it. */
async function prepareFix(
  blog: Blog,
  { article_id: id, revision }: Approval,
  fix: Partial<Content>,
): Promise<NextRevision | undefined> {
  if (revision === null) throw new Refusal('Only a request to publish can be fixed.');
  const base = await requireRevision(blog, await requireArticle(blog, id), revision);
  const content = await cleanContent(blog, base, { ...base, ...fix });
  return isSameContent(base, content)
    ? undefined
    : { id, number: revision + 1, content, examined: await offload('examine', content, await getOrigins(blog)) };
}

async function carryOut(current: Change<Person>, approval: Approval, seen: string | undefined): Promise<void> {
  const { tx, at } = current;
  const { id, article_id, action, revision, publish_at } = approval;
  const article = await requireWritableArticle(tx, article_id);
  if (action === 'delete') return moveToTrash(current, article);
  if (action === 'unpublish') return takeDown(current, article);
  if (seen !== undefined && seen !== publicStateOf(article)) {
    throw new Refusal('What is live changed while you were reading. Look at the difference again.', 'conflict');
  }
  if (publish_at && publish_at > at) {
    await schedule(current, article, revision as number, publish_at);
    await saveOutcome(tx, { id }, 'scheduled', publish_at);
  } else {
    await goLive(current, article, revision as number);
    await saveOutcome(tx, { id }, 'published', at);
  }
}
