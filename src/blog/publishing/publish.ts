import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { Refusal } from '../../base/refusal.ts';
import { requireWritableArticle } from '../articles/articles.ts';
import type { Blog } from '../blog.ts';
import { renderingOf } from '../rendering/renderings.ts';
import { goLive, schedule, takeDown, unschedule } from './transitions.ts';

/** `comparedWith` is the live revision in the difference that the person was shown. */
export async function publish(
  blog: Blog,
  person: Person,
  { id, revision, comparedWith, time }: { id: number; revision: number; comparedWith: number | null; time?: string },
): Promise<void> {
  await renderingOf(blog, id, revision);
  return change(blog, person, async (current) => {
    const article = await requireWritableArticle(current.tx, id);
    if (article.live_revision !== comparedWith) {
      throw new Refusal('What is live changed while you were reading. Look at the difference again.', 'conflict');
    }
    if (time && time <= current.at) throw new Refusal('That time has passed. Choose a later one, or publish now.');
    await (time ? schedule(current, article, revision, time) : goLive(current, article, revision));
  });
}

export function unpublish(blog: Blog, person: Person, id: number): Promise<void> {
  return change(blog, person, async (current) => takeDown(current, await requireWritableArticle(current.tx, id)));
}

export function cancelSchedule(blog: Blog, person: Person, id: number): Promise<void> {
  return change(blog, person, async (current) => unschedule(current, await requireWritableArticle(current.tx, id)));
}
