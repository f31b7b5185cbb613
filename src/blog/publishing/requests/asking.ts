import { ask } from '../../../approvals/asking.ts';
import type { Approval } from '../../../approvals/queries.ts';
import type { Writer } from '../../../audit/actor.ts';
import { authorize } from '../../../audit/permissions.ts';
import { Refusal } from '../../../base/refusal.ts';
import { oneLine } from '../../../base/text.ts';
import { requireWritableArticle } from '../../articles/queries/articles.ts';
import { requireRevision } from '../../articles/queries/revisions.ts';
import type { Blog } from '../../blog.ts';
import { articleSubject } from './article-requests.ts';
import { subjectToPublish } from './fix-requests.ts';
import { DELETE, PUBLISH, UNPUBLISH } from './request-kinds.ts';

interface Asking {
  id: number;
  /** For the reviewers. */
  note?: string;
}

export async function askToPublish(
  blog: Blog,
  asker: Writer,
  { id, note, revision, publish_at }: Asking & { revision: number; publish_at?: string },
): Promise<Approval> {
  authorize(asker, 'requests.ask');
  const input = { revision, publish_at: publish_at ? new Date(publish_at).toISOString() : null };
  const article = await requireWritableArticle(blog, id);
  const subject = await subjectToPublish(blog, asker, article, await requireRevision(blog, article, revision));
  return ask(blog, asker, PUBLISH, { subject, input, note });
}

export async function askToUnpublish(blog: Blog, asker: Writer, { id, note }: Asking): Promise<Approval> {
  authorize(asker, 'requests.ask');
  return ask(blog, asker, UNPUBLISH, { subject: articleSubject(id), input: {}, note });
}

/** An app has to give the title too, which shows that it means this article. */
export async function askToDelete(
  blog: Blog,
  asker: Writer,
  { id, note, confirm_title = '' }: Asking & { confirm_title?: string },
): Promise<Approval> {
  authorize(asker, 'requests.ask');
  const { title } = await requireWritableArticle(blog, id);
  if (asker.kind === 'agent' && oneLine(confirm_title) !== title) throw new Refusal('delete.wrong_title', { id });
  return ask(blog, asker, DELETE, { subject: articleSubject(id), input: {}, note });
}
