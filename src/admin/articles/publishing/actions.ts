// What the forms that publish, ask and take down do.

import type { Approval } from '../../../approvals/requests.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Instant } from '../../../base/time.ts';
import { now } from '../../../base/time.ts';
import type { Article } from '../../../blog/articles/articles.ts';
import { getArticle } from '../../../blog/articles/articles.ts';
import { paths } from '../../../blog/paths.ts';
import { cancelSchedule, publish, unpublish } from '../../../blog/publishing/publish.ts';
import { askToDelete, askToPublish, askToUnpublish } from '../../../blog/publishing/requests/asking.ts';
import { adminPaths } from '../../../web/paths.ts';
import type { AdminContext } from '../../layout/context.ts';
import { idParam, readForm, toId } from '../../layout/context.ts';
import type { Success } from '../../layout/success-notice.tsx';
import { redirectWithNotice } from '../../layout/success-notice.tsx';
import { readTypedTime } from '../typed-time.ts';

function backToEditor(c: AdminContext, done: Success): Response {
  return redirectWithNotice(c, paths.editor(idParam(c)), done);
}

function toRequest(c: AdminContext, { id }: Approval): Response {
  return redirectWithNotice(c, adminPaths.review(id), 'asked');
}

/** The second half of a double click is refused for what the first has just done, which is no failure. */
async function ignoreRepeat<Result>(
  c: AdminContext,
  action: Promise<Result>,
  isDone: (article: Article) => boolean,
): Promise<Result | undefined> {
  try {
    return await action;
  } catch (error) {
    const isConflict = error instanceof Refusal && error.kind === 'conflict';
    if (!isConflict || !isDone(await getArticle(c.var.blog, c.var.person, idParam(c)))) throw error;
    return undefined;
  }
}

async function readFutureTime(c: AdminContext, name: string): Promise<Instant> {
  const time = await readTypedTime(c, name);
  if (!time) throw new Refusal('schedule.no_time', {}, 'invalid', name);
  if (time <= now()) throw new Refusal('schedule.passed', {}, 'invalid', name);
  return time;
}

async function publishShown(c: AdminContext, time?: string): Promise<Approval | undefined> {
  const field = await readForm(c);
  const live = field('live_revision');
  const comparedWith = live ? toId(live) : null;
  const shown = { id: idParam(c), revision: idParam(c, 'number'), comparedWith, seenByline: field('byline') };
  return publish(c.var.blog, c.var.person, { ...shown, time });
}

export async function publishNow(c: AdminContext): Promise<Response> {
  const request = await ignoreRepeat(c, publishShown(c), ({ live_revision }) => live_revision === idParam(c, 'number'));
  return request ? toRequest(c, request) : backToEditor(c, 'published');
}

export async function publishLater(c: AdminContext): Promise<Response> {
  const request = await publishShown(c, await readFutureTime(c, 'time'));
  return request ? toRequest(c, request) : backToEditor(c, 'scheduled');
}

export async function askForReview(c: AdminContext): Promise<Response> {
  const field = await readForm(c);
  const publish_at = field('publish_at') && (await readFutureTime(c, 'publish_at'));
  const wanted = { id: idParam(c), revision: idParam(c, 'number'), publish_at, note: field('note') };
  return toRequest(c, await askToPublish(c.var.blog, c.var.person, wanted));
}

export async function askToRemove(c: AdminContext): Promise<Response> {
  const askTo = c.req.param('action') === 'delete' ? askToDelete : askToUnpublish;
  return toRequest(c, await askTo(c.var.blog, c.var.person, { id: idParam(c), note: (await readForm(c))('note') }));
}

export async function takeDown(c: AdminContext): Promise<Response> {
  await ignoreRepeat(c, unpublish(c.var.blog, c.var.person, idParam(c)), ({ status }) => status === 'draft');
  return backToEditor(c, 'unpublished');
}

export async function unschedule(c: AdminContext): Promise<Response> {
  await cancelSchedule(c.var.blog, c.var.person, idParam(c));
  return backToEditor(c, 'unscheduled');
}
