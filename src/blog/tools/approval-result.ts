import type { Approval } from '../../approvals/requests.ts';
import { quote } from '../../base/text.ts';
import { adminPaths } from '../../web/paths.ts';
import { lookUpArticle } from '../articles/articles.ts';
import type { ArticleRequest } from '../publishing/article-requests.ts';
import { asArticleRequest } from '../publishing/article-requests.ts';
import { listRejections } from '../review/rejections.ts';
import type { ToolContext } from './context.ts';

type Fields = Record<string, unknown>;

const REASONS: Record<NonNullable<ArticleRequest['reason']>, string> = {
  revised: 'A newer revision was saved',
  published: 'The article was published',
  unpublished: 'The article became a draft',
  trashed: 'The article was moved to the trash',
  token_revoked: 'The token that asked was revoked',
  app_disconnected: 'The app that asked was disconnected',
  admin_disabled: 'The admin whose app asked was disabled',
};

const OUTCOMES: Record<NonNullable<ArticleRequest['outcome']>, (time: string) => string> = {
  scheduled: (time) => `A person approved it. It is not live yet, and will be from ${time}.`,
  published: (time) => `A person approved it, and it went live at ${time}.`,
  cancelled: (time) => `A person approved it, but its schedule was cancelled at ${time}. It did not go live.`,
  replaced: (time) => `A person approved it, but another revision took its place at ${time}. It did not go live.`,
};

/** Once a request is approved, this is the real time, and null if there is none. */
function timeToPublish({ publish_at, outcome, outcome_at }: ArticleRequest): string | null {
  if (!publish_at || !outcome) return publish_at;
  return outcome === 'scheduled' || outcome === 'published' ? outcome_at : null;
}

export function approvalFields(approval: ArticleRequest, origin: string): Fields {
  const { outcome, outcome_at, reason, fixed_revision } = approval;
  return {
    approval_id: approval.id,
    state: approval.state,
    action: approval.kind,
    article_id: approval.article_id,
    revision: approval.revision,
    ...(fixed_revision && { fixed_revision }),
    publish_at: timeToPublish(approval),
    ...(outcome && { outcome, outcome_at }),
    ...(reason && { reason }),
    review_url: origin + adminPaths.review(approval.id),
    note: approval.note,
  };
}

function nextStep({ state, reason, outcome, outcome_at }: ArticleRequest): string {
  return {
    pending: 'Nothing has changed yet. Give the user review_url: only a person can approve, there.',
    approved: outcome ? OUTCOMES[outcome](outcome_at ?? '') : 'A person approved it, and it is done.',
    rejected: 'A person rejected it. Read the note, and do not ask again unless that is dealt with.',
    superseded: `${reason ? REASONS[reason] : 'The article changed'} before anyone decided. Read the article, and ask again if that is still wanted.`,
    expired: 'Nobody decided within 7 days. Ask again if that is still wanted.',
  }[state];
}

/** An approval as a result of its own, with what the model should do about its state. */
export async function approvalResult(given: Approval, { blog, agent, origin }: ToolContext): Promise<Fields> {
  const approval = asArticleRequest(given);
  const { state, fixed_revision } = approval;
  const { scheduled_revision, scheduled_at } = (await lookUpArticle(blog, agent, approval.article_id)) ?? {};
  const isPending = state === 'pending';
  const [rejection] = isPending ? await listRejections(blog, agent, approval) : [];
  const sentences = [
    nextStep(approval),
    fixed_revision && `The reviewer's own fix is revision ${fixed_revision}. Read that before you edit.`,
    (isPending || state === 'rejected') &&
      scheduled_at &&
      `Tell the user that revision ${scheduled_revision} goes live at ${scheduled_at} unless a person acts before then.`,
    rejection &&
      `A person has rejected this before${rejection.note ? `, with the note ${quote(rejection.note)}` : ''}. The reviewer is shown that.`,
  ];
  return { ...approvalFields(approval, origin), message: sentences.filter(Boolean).join(' ') };
}
