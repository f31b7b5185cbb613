import { setTimeout } from 'node:timers/promises';
import type { Agent } from '../audit/actor.ts';
import { type Change, change } from '../audit/change.ts';
import { Refusal } from '../base/refusal.ts';
import { randomHex } from '../base/secrets.ts';
import { oneLine, quote } from '../base/text.ts';
import { after, DAY, now } from '../base/time.ts';
import { type Article, requireRevision, requireWritableArticle } from '../blog/articles/articles.ts';
import type { Blog } from '../blog/blog.ts';
import { requireReady } from '../blog/publishing/readiness.ts';
import { inTransaction } from '../db/store.ts';
import {
  type Approval,
  type Asked,
  countPending,
  expireOverdue,
  findApproval,
  findDecisions,
  findPendingTwin,
  hashBody,
  hasOverdue,
  insertApproval,
} from './queries.ts';

export type { Approval };

const LIFETIME = 7 * DAY;
const MAX_PENDING = 200;
const POLL_MS = 250;
const REJECTIONS_RECALLED = 10;

export async function getApproval(blog: Blog, id: string): Promise<Approval> {
  const approval = /^\w+$/.test(id) ? await findApproval(blog, id, now()) : undefined;
  if (!approval) throw new Refusal(`There is no approval ${quote(id)}. An article names its latest one.`, 'not_found');
  return approval;
}

/** Polls, so that it also sees a decision that another process stored. Any of the signals ends the wait early. */
export async function awaitDecision(blog: Blog, id: string, seconds: number, stops: AbortSignal[]): Promise<Approval> {
  const deadline = performance.now() + seconds * 1000;
  for (;;) {
    const approval = await getApproval(blog, id);
    const left = deadline - performance.now();
    if (approval.state !== 'pending' || left <= 0 || stops.some(({ aborted }) => aborted)) return approval;
    await setTimeout(Math.min(left, POLL_MS));
  }
}

export async function expireRequests(blog: Blog): Promise<void> {
  if (await hasOverdue(blog, now())) await inTransaction(blog, (tx) => expireOverdue(tx, now()));
}

/** The rejections of the same thing that still stand, the latest first. A text is known in any article. */
export async function rejectionsOf(
  blog: Blog,
  { article_id, action, body_hash }: Pick<Approval, 'article_id' | 'action' | 'body_hash'>,
): Promise<Approval[]> {
  const decisions = await findDecisions(blog, body_hash ? { body_hash } : { article_id, action }, REJECTIONS_RECALLED);
  // Approving it with a fix, or under another title, takes nothing back.
  const overrules = (later: Approval, rejection: Approval): boolean =>
    later.state === 'approved' &&
    !later.fixed_revision &&
    later.article_id === rejection.article_id &&
    later.revision === rejection.revision;
  return decisions.filter(
    (decision, index) =>
      decision.state === 'rejected' && !decisions.slice(0, index).some((later) => overrules(later, decision)),
  );
}

/** The revision that a request is about. One to unpublish or delete names none: it is the one that readers would lose. */
export function revisionAtStake({ revision }: Asked, article: Article): number {
  return revision ?? article.live_revision ?? article.scheduled_revision ?? article.newest_revision;
}

export function askToPublish(
  blog: Blog,
  agent: Agent,
  { id, revision, publish_at }: { id: number; revision: number; publish_at?: string },
): Promise<Approval> {
  const time = publish_at ? new Date(publish_at).toISOString() : null;
  return ask(
    blog,
    agent,
    { article_id: id, action: 'publish', revision, publish_at: time },
    async (article, { tx, at }) => {
      if (article.live_revision === revision) throw new Refusal(`Revision ${revision} is already live.`, 'conflict');
      // A year past 9999 is spelled with a sign, which sorts first, and is refused here too.
      if (time && time <= at) {
        throw new Refusal(`publish_at must be in the future; it is now ${at}. Leave it out to publish on approval.`);
      }
      await requireReady(tx, await requireRevision(tx, article, revision));
    },
  );
}

export function askToUnpublish(blog: Blog, agent: Agent, id: number): Promise<Approval> {
  return ask(blog, agent, { article_id: id, action: 'unpublish', revision: null, publish_at: null }, (article) => {
    if (article.status === 'draft') throw new Refusal(`Article ${id} is a draft: readers can't see it.`, 'conflict');
  });
}

export async function askToDelete(blog: Blog, agent: Agent, id: number, confirmTitle: string): Promise<Approval> {
  const { title } = await requireWritableArticle(blog, id);
  if (oneLine(confirmTitle) !== title) {
    throw new Refusal(
      `confirm_title is not the exact title of article ${id}. Read it to check that it is the one meant.`,
    );
  }
  return ask(blog, agent, { article_id: id, action: 'delete', revision: null, publish_at: null });
}

function ask(
  blog: Blog,
  agent: Agent,
  asked: Asked,
  check?: (article: Article, current: Change) => void | Promise<void>,
): Promise<Approval> {
  return change(blog, agent, async (current) => {
    const { tx, at } = current;
    const article = await requireWritableArticle(tx, asked.article_id);
    const twin = await findPendingTwin(tx, asked, at);
    if (twin) return twin;
    await check?.(article, current);
    if ((await countPending(tx, at, agent.tokenId)) >= MAX_PENDING) {
      throw new Refusal(
        `One token may have ${MAX_PENDING} pending requests. Wait until a person has decided some.`,
        'conflict',
      );
    }

    const id = `apr_${randomHex(8)}`;
    const { title, body } = await requireRevision(tx, article, revisionAtStake(asked, article));
    await expireOverdue(tx, at);
    await insertApproval(tx, {
      ...asked,
      id,
      title,
      body_hash: asked.action === 'publish' ? hashBody(body) : null,
      state: 'pending',
      admin_id: agent.adminId,
      token_id: agent.tokenId,
      created_at: at,
      announce_at: at,
      expires_at: after(at, LIFETIME),
    });
    await current.record('approval.ask', { ...asked, approval_id: id });
    return getApproval(tx, id);
  });
}
