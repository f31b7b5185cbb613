import { supersedePending } from '../../approvals/queries.ts';
import type { Change } from '../../audit/change.ts';

/** Publishing would leave the new text out, and deleting would take it along unseen. */
export async function supersedeForNewRevision({ tx, at }: Change, article_id: number): Promise<void> {
  for (const action of ['publish', 'delete'] as const)
    await supersedePending(tx, { article_id, action }, 'revised', at);
}
