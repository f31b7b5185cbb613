import { amendRequest } from '../../approvals/amending.ts';
import type { Person } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { type NextRevision, saveOnTop } from '../articles/add-revision.ts';
import { type Content, changeContent, isSameContent } from '../articles/content.ts';
import { areSamePreviews, type LinkPreview, previewsFor } from '../articles/link-previews.ts';
import { requireWritableArticle } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import type { Blog } from '../blog.ts';
import { findOrigins } from '../images/host-queries.ts';
import type { StoredImage } from '../images/import.ts';
import { imagePath } from '../markdown/images.ts';
import { imageInPlaceOf } from '../markdown/locating/addresses.ts';
import { applySplices } from '../markdown/ranges.ts';
import type { PublishInput } from '../publishing/requests/article-requests.ts';
import { inputWithRevision } from '../publishing/requests/reviewers-fix.ts';
import { offload } from '../worker/pool.ts';
import { findRequestToPublish } from './queries.ts';

const SAVE_ATTEMPTS = 5;

/** The maps are by URL. */
export interface Fetched {
  previews: LinkPreview[];
  images: Map<string, StoredImage>;
  problems: Map<string, Message>;
}

export async function bodyWithCopies(body: string, copyOf: (url: string) => StoredImage | undefined): Promise<string> {
  const splices = (await offload('findRemoteImages', body)).flatMap((place) => {
    const copy = copyOf(place.url);
    return copy ? imageInPlaceOf(body, place, imagePath(copy.id), copy.width) : [];
  });
  return applySplices(body, splices);
}

async function withCopies(base: Content, images: Fetched['images']): Promise<Content> {
  const body = images.size ? await bodyWithCopies(base.body, (url) => images.get(url)) : base.body;
  const cover = images.get(base.cover_image ?? '');
  return changeContent(base, { body, cover_image: cover && imagePath(cover.id) });
}

/** A request for the revision under it goes on with the new one, as after a reviewer's fix. */
async function saveAndAskAgain(blog: Blog, current: Change<Person>, next: NextRevision): Promise<void> {
  const save = (): Promise<void> => saveOnTop(current, current.actor, next);
  const request = await findRequestToPublish(current.tx, next.id, next.number - 1);
  if (!request) return save();
  const input = inputWithRevision(request.input as PublishInput, next.number, current.at);
  return amendRequest(current, blog.kinds, request, { input, save });
}

/** On top of whatever is newest by now, so that a save during the fetching is kept. */
export async function saveFetched(
  blog: Blog,
  person: Person,
  id: number,
  { previews, images }: Fetched,
): Promise<{ revision: number; isChanged: boolean }> {
  authorize(person, 'articles.edit_by_hand');
  for (let attempt = 1; ; attempt++) {
    const base = await requireRevision(blog, await requireWritableArticle(blog, id));
    const content = await withCopies(base, images);
    const examined = await offload('examine', content, await findOrigins(blog));
    const link_previews = previewsFor(examined.facts.cards, [...base.link_previews, ...previews]);
    if (isSameContent(base, content) && areSamePreviews(base.link_previews, link_previews))
      return { revision: base.number, isChanged: false };
    const next = { id, number: base.number + 1, content, examined, link_previews };
    try {
      await change(blog, person, (current) => saveAndAskAgain(blog, current, next));
      return { revision: next.number, isChanged: true };
    } catch (error) {
      const wasOvertaken = error instanceof Refusal && error.reason.key === 'save.stale';
      if (!wasOvertaken || attempt === SAVE_ATTEMPTS) throw error;
    }
  }
}
