import { RESULT_CHARACTERS, takeWithin } from '../../guard/result-size.ts';
import type { Approval } from '../core/approvals.ts';
import type { ArticleWithApproval, Revision } from '../core/articles.ts';
import type { Page } from '../core/paging.ts';
import { paths } from '../views/paths.ts';

type Fields = Record<string, unknown>;

function approvalFields(approval: Approval, origin: string): Fields {
  return {
    approval_id: approval.id,
    state: approval.state,
    action: approval.action,
    article_id: approval.article_id,
    revision: approval.revision,
    ...(approval.fixed_revision && { fixed_revision: approval.fixed_revision }),
    publish_at: approval.publish_at,
    review_url: origin + paths.review(approval.id),
    note: approval.note,
  };
}

/** An approval as a result of its own, with what the model should do about its state. */
export function approvalResult(approval: Approval, origin: string): Fields {
  const nextSteps: Record<Approval['state'], string> = {
    pending: 'Nothing has changed yet. Give the user review_url: only a person can approve, there.',
    approved: approval.publish_at
      ? 'A person approved it, to be live from publish_at.'
      : 'A person approved it, and it is done.',
    rejected: 'A person rejected it. Read the note, and do not ask again unless that is dealt with.',
    superseded: 'The article changed before anyone decided. Read it, and ask again if that is still wanted.',
    expired: 'Nobody decided within 7 days. Ask again if that is still wanted.',
  };
  const fix = approval.fixed_revision
    ? ` They fixed it first, as revision ${approval.fixed_revision}. Read that before you edit.`
    : '';
  return { ...approvalFields(approval, origin), message: nextSteps[approval.state] + fix };
}

/** The article under the heading of its newest revision, or of the one given. */
export function articleFields(article: ArticleWithApproval, origin: string, shown?: Revision): Fields {
  const { title, slug, topics } = shown ?? article;
  const revision = shown?.number ?? article.newest_revision;
  const { id, scheduled_revision, scheduled_at } = article;
  return {
    id,
    title,
    slug,
    status: article.status,
    revision,
    live_revision: article.live_revision,
    ...(scheduled_revision && { scheduled_revision, scheduled_at }),
    topics,
    author: article.author_name,
    updated_at: article.updated_at,
    url: origin + paths.article(article.live_slug ?? slug),
    preview_url: origin + paths.revision(id, revision),
    approval: article.approval ? approvalFields(article.approval, origin) : null,
  };
}

export function pageResult<Item>(
  name: string,
  page: Page<Item>,
  present: (item: Item) => unknown,
  budget = RESULT_CHARACTERS - 500,
): Fields {
  const shown = takeWithin(page.items.map(present), budget);
  const isCut = shown.length < page.items.length;
  return {
    [name]: shown,
    next_cursor: isCut ? page.cursorAfter(page.items[shown.length - 1] as Item) : page.nextCursor,
  };
}
