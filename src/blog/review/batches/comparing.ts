// One revision beside the text that it replaces.

import type { Message } from '../../../base/message.ts';
import type { Store } from '../../../db/store.ts';
import { type Content, imagesOf } from '../../articles/content.ts';
import { areSamePreviews } from '../../articles/link-previews.ts';
import type { Revision } from '../../articles/queries/revisions.ts';
import type { Blog } from '../../blog.ts';
import type { Facts } from '../../markdown/facts.ts';
import { cautionsAbout } from '../../publishing/readiness.ts';
import { renderingOf } from '../../rendering/renderings.ts';
import type { Site } from '../../settings/queries.ts';
import { type Concerns, concernsFrom } from '../concerns.ts';
import { forPeople } from '../review.ts';
import type { ComparedText } from './grouping.ts';
import { offloadCached } from './job-cache.ts';
import type { Worded } from './jobs.ts';

export interface Comparison extends ComparedText {
  old: { revision: Revision; facts: Facts };
  next: { revision: Revision; facts: Facts };
  /** Then neither has been read: both bodies count as empty, and so have no facts. */
  hasSameBody: boolean;
}

const NO_FACTS: Facts = {
  images: [],
  links: [],
  cards: [],
  headings: [],
  hasMath: false,
  hasDiagram: false,
  hasEmbed: false,
  comments: [],
  warnings: [],
};

function wordedPartOf({ title, summary, body }: Worded): Worded {
  return { title, summary, body };
}

export async function compareRevisions(
  store: Store,
  old: Revision,
  next: Revision,
  origins: string[],
): Promise<Comparison> {
  const hasSameBody = old.body === next.body && areSamePreviews(old.link_previews, next.link_previews);
  const unread = { markdown: '', facts: NO_FACTS, plainLines: [] };
  const stored = hasSameBody ? unread : await renderingOf(store, old.article_id, old.number);
  const before = { ...old, body: stored.markdown };
  const asked = { ...wordedPartOf(next), ...(hasSameBody && { body: '' }) };
  const hasSameWording = hasSameBody && old.title === next.title && old.summary === next.summary;
  const { markdown, facts, plainLines } = hasSameWording
    ? unread
    : await offloadCached('compareWording', wordedPartOf(before), asked, origins);
  return {
    articleId: next.article_id,
    before,
    after: { ...next, body: markdown },
    plainLines,
    old: { revision: old, facts: stored.facts },
    next: { revision: next, facts },
    hasSameBody,
  };
}

/**
 * Only what this request brings. A link or an image's description is not new for having a grouped word in it, and what
 * the old text had as well would bury the rest.
 */
export async function findNewConcerns(
  store: Store,
  site: Site,
  { old, next, after, hasSameBody }: Comparison,
  withGroups: Content,
): Promise<Concerns> {
  const bodyOf = ({ revision }: Comparison['old']): Revision => (hasSameBody ? { ...revision, body: '' } : revision);
  const isAllGrouped = withGroups.body === after.body;
  const hidden = await offloadCached('findNewlyHidden', bodyOf(next), bodyOf(old), withGroups, isAllGrouped);
  const concerns = await concernsFrom(store, site, hidden, next, old);
  const oldImages = new Set(imagesOf(old.revision, old.facts).map(({ url }) => url));
  const oldComments = new Set(old.facts.comments);
  return {
    ...concerns,
    remoteImages: concerns.remoteImages.filter(({ url }) => !oldImages.has(url)),
    comments: concerns.comments.filter((comment) => !oldComments.has(comment)),
  };
}

export async function findNewCautions({ old, next }: Comparison, blog: Blog): Promise<Message[]> {
  const cautions = await cautionsAbout(blog, next.revision, next.facts);
  const earlier = cautions.length ? await cautionsAbout(blog, old.revision, old.facts) : [];
  const known = new Set(earlier.map((caution) => JSON.stringify(caution)));
  return cautions.filter((caution) => !known.has(JSON.stringify(caution))).map(forPeople);
}
