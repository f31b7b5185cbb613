import { after, MINUTE, now } from '../base/time.ts';
import type { Blog } from '../blog/blog.ts';
import { type Approval, findToAnnounce, moveAnnouncement } from './queries.ts';

/** Sends the oldest request that is due. If sending throws, it is due again later, for as long as it is pending. */
export async function announceNext(blog: Blog, send: (approval: Approval) => Promise<void>): Promise<void> {
  let approval = await findToAnnounce(blog, now());
  for (; approval && approval.state !== 'pending'; approval = await findToAnnounce(blog, now()))
    await moveAnnouncement(blog, approval, null);
  if (!approval) return;
  // Each wait is as long as all those before it.
  const retry = after(now(), Math.max(MINUTE, Date.now() - Date.parse(approval.created_at)));
  if (!(await moveAnnouncement(blog, approval, retry))) return;
  await send(approval);
  await moveAnnouncement(blog, { id: approval.id, announce_at: retry }, null);
}
