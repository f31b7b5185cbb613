import { ask } from '../../approvals/asking.ts';
import type { Approval } from '../../approvals/queries.ts';
import type { Agent } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { oneLine } from '../../base/text.ts';
import { requireWritableArticle } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { articleSubject } from './article-requests.ts';
import { DELETE, PUBLISH, UNPUBLISH } from './request-kinds.ts';

export async function askToPublish(
  blog: Blog,
  agent: Agent,
  { id, revision, publish_at }: { id: number; revision: number; publish_at?: string },
): Promise<Approval> {
  authorize(agent, 'requests.ask');
  const input = { revision, publish_at: publish_at ? new Date(publish_at).toISOString() : null };
  return ask(blog, agent, PUBLISH, { subject: articleSubject(id), input });
}

export async function askToUnpublish(blog: Blog, agent: Agent, id: number): Promise<Approval> {
  authorize(agent, 'requests.ask');
  return ask(blog, agent, UNPUBLISH, { subject: articleSubject(id), input: {} });
}

export async function askToDelete(blog: Blog, agent: Agent, id: number, confirmTitle: string): Promise<Approval> {
  authorize(agent, 'requests.ask');
  const { title } = await requireWritableArticle(blog, id);
  if (oneLine(confirmTitle) !== title) throw new Refusal('delete.wrong_title', { id });
  return ask(blog, agent, DELETE, { subject: articleSubject(id), input: {} });
}
