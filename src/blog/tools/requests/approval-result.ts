import { summarizeReviews } from '../../../approvals/comments/comments.ts';
import { stepFields } from '../../../approvals/fields-for-apps.ts';
import type { Approval } from '../../../approvals/requests.ts';
import { getProgress } from '../../../approvals/requests.ts';
import { isStuck, wasAmendedByAsker } from '../../../approvals/routes/progress.ts';
import type { Fields } from '../../../base/result-size.ts';
import { counted, quote } from '../../../base/text.ts';
import { adminPaths } from '../../../web/paths.ts';
import { lookUpArticle } from '../../articles/articles.ts';
import type { ArticleRequest } from '../../publishing/requests/article-requests.ts';
import { asArticleRequest, BATCH_ACTION, entriesOf } from '../../publishing/requests/article-requests.ts';
import { getOvertaken } from '../../publishing/requests/updating-requests.ts';
import { listRejections } from '../../review/rejections.ts';
import type { ToolContext } from '../context.ts';

const REASONS: Record<NonNullable<ArticleRequest['reason']>, string> = {
  revised: 'A newer revision was saved',
  asked_again: 'Another revision or time was asked for',
  corrected: "A person corrected the article's date or author",
  published: 'The article was published',
  unpublished: 'The article became a draft',
  trashed: 'The article was moved to the trash',
  token_revoked: 'The token that asked was revoked',
  app_disconnected: 'The app that asked was disconnected',
  admin_disabled: 'The person who asked was disabled',
  withdrawn: 'The person who asked withdrew it',
  fixed: 'A reviewer made a fix',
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

/** A request of any of the blog's kinds. One for many articles names none of them alone. */
export function requestFields(approval: Approval, origin: string): Fields {
  if (approval.kind !== BATCH_ACTION) return approvalFields(asArticleRequest(approval), origin);
  const { id, state, kind, outcome, outcome_at, reason, note } = approval;
  const { asked, kept } = entriesOf(approval);
  const keptIds = new Set(kept.map((entry) => entry.id));
  const askedIds = [...new Set(asked.map((entry) => entry.id))];
  return {
    approval_id: id,
    state,
    action: kind,
    article_count: askedIds.length,
    ...(keptIds.size < askedIds.length && { left_out: askedIds.filter((articleId) => !keptIds.has(articleId)) }),
    ...(outcome && { outcome, outcome_at }),
    ...(reason && { reason }),
    review_url: origin + adminPaths.review(id),
    note,
  };
}

/** About one article or many, with the blog's own reasons and outcomes. */
type BlogRequest = Pick<ArticleRequest, keyof Approval>;

function whySuperseded(approval: BlogRequest): string {
  if (approval.kind === BATCH_ACTION && approval.reason === 'fixed') return 'A reviewer left articles out';
  if (wasAmendedByAsker(approval)) return 'The person who asked made a change';
  return approval.reason ? REASONS[approval.reason] : 'The article changed';
}

function nextStep(approval: BlogRequest, hasLaterRound: boolean): string {
  const { state, outcome, outcome_at, concluded_at } = approval;
  const isDealtWith = hasLaterRound || !!concluded_at;
  const since = hasLaterRound
    ? 'It has been asked for again: see latest_approval_id.'
    : 'A person has published the article since, so there is nothing more to do.';
  const whatNext = (otherwise: string): string => (isDealtWith ? since : otherwise);
  return {
    pending: 'Nothing has changed yet. Give the user review_url: only a person can approve, there.',
    approved: outcome ? OUTCOMES[outcome](outcome_at ?? '') : 'A person approved it, and it is done.',
    rejected: `A person rejected it. ${whatNext('Read the note, and do not ask again unless that is dealt with.')}`,
    superseded: `${whySuperseded(approval)} before anyone decided. ${whatNext('Read the article, and ask again if that is still wanted.')}`,
    expired: `Nobody decided within 7 days. ${whatNext('Ask again if that is still wanted.')}`,
  }[state];
}

type ReviewFields = { open_comments: number; latest_approval_id?: string; came_back?: true };

/** For each request in turn, what has come of its review: its open comments, and a later round if there is one. */
export async function reviewFields(approvals: Approval[], context: ToolContext): Promise<ReviewFields[]> {
  const summaries = await summarizeReviews(context.blog, context.agent, approvals);
  return approvals.map((approval) => {
    const { openThreads = 0, unansweredThreads = 0, laterRoundId } = summaries.get(approval.id) ?? {};
    const needsAnswer = (approval.state === 'pending' ? unansweredThreads : openThreads) > 0;
    const hasFeedback = approval.state === 'rejected' || needsAnswer;
    const hasComeBack = hasFeedback && !laterRoundId && !approval.concluded_at && approval.reason !== 'withdrawn';
    return {
      open_comments: openThreads,
      ...(laterRoundId && { latest_approval_id: laterRoundId }),
      ...(hasComeBack && { came_back: true }),
    };
  });
}

async function sentencesOnArticle(approval: ArticleRequest, { blog, agent }: ToolContext): Promise<unknown[]> {
  const { state, fixed_revision } = approval;
  const { scheduled_revision, scheduled_at } = (await lookUpArticle(blog, agent, approval.article_id)) ?? {};
  const overtaken = await getOvertaken(blog, agent, approval);
  const [rejection] = state === 'pending' ? await listRejections(blog, agent, approval) : [];
  return [
    overtaken?.kind === 'outdated_fix' &&
      'Another text has gone live since this fix was made. On the review page, one click makes it to that text.',
    overtaken?.kind === 'carried_on' &&
      `Revision ${overtaken.newest} is this text with a change that was made across the blog or to the live text. To keep that, ask for it.`,
    fixed_revision &&
      `${wasAmendedByAsker(approval) ? 'Their change' : "The reviewer's own fix"} is revision ${fixed_revision}. Read that before you edit.`,
    (state === 'pending' || state === 'rejected') &&
      scheduled_at &&
      `Tell the user that revision ${scheduled_revision} goes live at ${scheduled_at} unless a person acts before then.`,
    rejection &&
      `A person has rejected this before${rejection.note ? `, with the note ${quote(rejection.note)}` : ''}. The reviewer is shown that.`,
  ];
}

/** An approval as a result of its own, with what the model should do about its state. */
export async function approvalResult(approval: Approval, context: ToolContext): Promise<Fields> {
  const { blog, agent, origin } = context;
  const { state, asker_note } = approval;
  const isPending = state === 'pending';
  const fields = requestFields(approval, origin);
  const progress = await getProgress(blog, agent, approval);
  const [review = { open_comments: 0 }] = await reviewFields([approval], context);
  const sentences = [
    nextStep(approval as BlogRequest, !!review.latest_approval_id),
    isPending && isStuck(progress) && 'Nobody can complete its route. Tell the user that an owner has to change that.',
    fields.left_out &&
      'The articles in left_out stay as they were for readers. Do not ask for them again unless the user says so.',
    (isPending ? review.came_back : !approval.concluded_at) &&
      review.open_comments > 0 &&
      `It has ${counted(review.open_comments, 'open comment')}, which get_approval gives. Answer those that you have not with reply_to_comment.`,
    ...(approval.kind === BATCH_ACTION ? [] : await sentencesOnArticle(asArticleRequest(approval), context)),
  ];
  return {
    ...fields,
    ...(asker_note && { asker_note }),
    ...review,
    steps: stepFields(progress, isPending),
    message: sentences.filter(Boolean).join(' '),
  };
}
