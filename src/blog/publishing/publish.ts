import type { Approval } from '../../approvals/queries.ts';
import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { requireWritableArticle } from '../articles/queries/articles.ts';
import type { Blog } from '../blog.ts';
import { renderingOf } from '../rendering/renderings.ts';
import { bylineStateOf } from './requests/article-requests.ts';
import { askToPublish } from './requests/asking.ts';
import { needsOthers, requireEnoughAlone } from './route-queries.ts';
import { goLive, schedule, takeDown, unschedule } from './transitions.ts';

interface Publishing {
  id: number;
  revision: number;
  /** The live revision in the difference that the person was shown. */
  comparedWith: number | null;
  /** The date and the author that they were shown, as `bylineStateOf` gives them. */
  seenByline?: string;
  time?: string;
}

/** Gives a request instead where the route needs more than this person. */
export async function publish(
  blog: Blog,
  person: Person,
  { id, revision, comparedWith, seenByline, time }: Publishing,
): Promise<Approval | undefined> {
  authorize(person, 'articles.publish');
  if (await needsOthers(blog, person)) return askToPublish(blog, person, { id, revision, publish_at: time });
  await renderingOf(blog, id, revision);
  await change(blog, person, async (current) => {
    await requireEnoughAlone(current);
    const article = await requireWritableArticle(current.tx, id);
    if (article.live_revision !== comparedWith) {
      throw new Refusal('publish.live_changed', {}, 'conflict');
    }
    if (seenByline && seenByline !== bylineStateOf(article)) throw new Refusal('publish.corrected', {}, 'conflict');
    if (time && time <= current.at) throw new Refusal('schedule.passed', {});
    await (time ? schedule(current, article, revision, time) : goLive(current, article, revision));
  });
  return undefined;
}

export async function unpublish(blog: Blog, person: Person, id: number): Promise<void> {
  authorize(person, 'articles.take_down');
  return change(blog, person, async (current) => takeDown(current, await requireWritableArticle(current.tx, id)));
}

export async function cancelSchedule(blog: Blog, person: Person, id: number): Promise<void> {
  authorize(person, 'articles.take_down');
  return change(blog, person, async (current) => unschedule(current, await requireWritableArticle(current.tx, id)));
}
