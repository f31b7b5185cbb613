import type { Approval } from '../../../approvals/requests.ts';
import { inEnglish } from '../../../base/message.ts';
import { RESULT_CHARACTERS, takeWithin } from '../../../base/result-size.ts';
import { getPlan } from '../../publishing/batches/asking.ts';
import { entriesOf } from '../../publishing/requests/article-requests.ts';
import type { ToolContext } from '../context.ts';

const ROOM = RESULT_CHARACTERS / 2;

/** The first articles of a request for many. While it is pending, they say what differs from going live on approval. */
export async function entryFields(approval: Approval, { blog, agent }: ToolContext): Promise<object[]> {
  const listed = takeWithin(
    entriesOf(approval).asked.map(({ id, revision }) => ({ id, revision })),
    ROOM,
  );
  if (!listed.length || approval.state !== 'pending') return listed;
  const plan = await getPlan(blog, agent, approval);
  const entries = plan.map(({ id, revision, becomes, found, obstacles: [obstacle] }) => ({
    id,
    revision,
    ...(becomes === 'scheduled' && { scheduled_at: found?.article.scheduled_at }),
    ...(obstacle && { must_be_left_out: inEnglish(obstacle) }),
  }));
  return takeWithin(entries, ROOM);
}
