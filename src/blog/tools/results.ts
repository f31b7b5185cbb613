import type { Fields } from '../../base/result-size.ts';
import type { ArticleWithApproval, Revision } from '../articles/articles.ts';
import { paths } from '../paths.ts';
import { approvalFields } from './requests/approval-result.ts';

/** The article with the title, slug and topics of its newest revision, or of the one given. */
export function articleFields(
  article: ArticleWithApproval,
  origin: string,
  given?: Pick<Revision, 'number' | 'title' | 'slug' | 'topics'>,
): Fields {
  const { title, slug, topics } = given ?? article;
  const revision = given?.number ?? article.newest_revision;
  const { id, kind, scheduled_revision, scheduled_at } = article;
  return {
    id,
    ...(kind === 'page' && { kind }),
    title,
    slug,
    status: article.status,
    revision,
    live_revision: article.live_revision,
    ...(scheduled_revision && { scheduled_revision, scheduled_at }),
    topics,
    author: article.author_name,
    updated_at: article.updated_at,
    url: origin + paths.live({ kind, slug: article.live_slug ?? slug }),
    preview_url: origin + paths.revision(id, revision),
    approval: article.approval ? approvalFields(article.approval, origin) : null,
  };
}
