// What an app is told of a held call.

import type { CallToolResult } from '@modelcontextprotocol/server';
import { summarizeReviews } from '../../approvals/comments/comments.ts';
import { getProgress } from '../../approvals/requests.ts';
import { isStuck } from '../../approvals/routes/progress.ts';
import { inEnglish } from '../../base/message.ts';
import { counted } from '../../base/text.ts';
import { APPROVAL_META_KEY } from '../../client/ringi-gateway.ts';
import { adminPaths } from '../../web/paths.ts';
import { type HeldCall, RESULT_DAYS, reasonOf } from '../calls/held-call.ts';
import type { ToolContext } from './context.ts';

export function reviewUrlOf({ approval }: HeldCall, origin: string): string {
  return origin + adminPaths.review(approval.id);
}

export function statusFields(call: HeldCall, origin: string): Record<string, string> {
  const { approval, outcome } = call;
  return {
    approval_id: approval.id,
    state: approval.state,
    review_url: reviewUrlOf(call, origin),
    ...(outcome && { outcome }),
  };
}

function afterApproval(call: HeldCall, url: string, hasResult: boolean): string[] {
  const { approval, outcome, stage, problem } = call;
  const cause = problem ? inEnglish(problem) : '';
  if (outcome === 'running')
    return [
      `It is approved, and running. For its result, call get_approval with approval_id "${approval.id}" and wait_seconds 50.`,
    ];
  if (stage === 'unsent')
    return [
      'It is approved, but nothing has been sent.',
      cause,
      `Tell the user that a person can try it again at ${url}`,
    ];
  if (outcome === 'unknown')
    return [
      'It was approved, and its outcome is unknown.',
      cause,
      'Ringi never sends it again. Find out whether it took effect, or ask the user to, before you repeat it.',
    ];
  const ran = `It was approved, and ${outcome === 'succeeded' ? 'ran' : 'failed'} at ${approval.outcome_at}.`;
  if (hasResult) return [ran, 'Its result is in `result`. To repeat the call would ask to run it a second time.'];
  return [ran, cause || `Its result was kept for ${RESULT_DAYS} days, and is gone.`];
}

function withoutApproval({ approval }: HeldCall, url: string): string[] {
  const { id, state, note, reason } = approval;
  if (state === 'pending')
    return [
      `This call has not run: it waits for a person's approval. Give the user this link, where a person decides: ${url}`,
      `Ringi runs it by itself once it is approved. For its result, call get_approval with approval_id "${id}" and wait_seconds 50. People may take hours, so do not keep waiting, and do not try another way to do it.`,
    ];
  if (state === 'rejected')
    return [
      `A person rejected this call${note ? `, with the note ${JSON.stringify(note)}` : ''}. It did not run.`,
      'Tell the user, and do not repeat it unless they ask you to.',
    ];
  if (reason === 'withdrawn') return ['The request was withdrawn, so the call did not run.'];
  const cause = state === 'expired' ? 'Nobody decided within 7 days.' : inEnglish(reasonOf(approval));
  return ['The request has ended without a decision.', cause, 'Repeat the call if it is still wanted.'];
}

/** Says where the call stands, and what the model should do about that. */
export async function describeStatus(
  call: HeldCall,
  { gateway, agent, origin }: ToolContext,
  hasResult = false,
): Promise<string> {
  const { approval } = call;
  const url = reviewUrlOf(call, origin);
  if (approval.state === 'approved') return afterApproval(call, url, hasResult).filter(Boolean).join('\n');
  const comments = (await summarizeReviews(gateway, agent, [approval])).get(approval.id)?.openThreads ?? 0;
  const isBlocked = approval.state === 'pending' && isStuck(await getProgress(gateway, agent, approval));
  const lines = [
    ...withoutApproval(call, url),
    isBlocked && 'Nobody can complete its route. Tell the user that an owner has to change that.',
    comments > 0 &&
      `It has ${counted(comments, 'open comment')}, which get_approval gives. Answer with reply_to_comment.`,
  ];
  return lines.filter(Boolean).join('\n');
}

/**
 * The answer to the call itself: the tool's own result, or else an error. Anything else would have to fit the tool's
 * `outputSchema`.
 */
export async function answerOf(
  call: HeldCall,
  context: ToolContext,
  result: CallToolResult | undefined,
): Promise<CallToolResult> {
  const _meta = { ...result?._meta, [APPROVAL_META_KEY]: statusFields(call, context.origin) };
  if (result) return { ...result, _meta };
  return { content: [{ type: 'text', text: await describeStatus(call, context) }], isError: true, _meta };
}
