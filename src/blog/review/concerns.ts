import type { Store } from '../../db/store.ts';
import type { Revision } from '../articles/articles.ts';
import { imagesOf } from '../articles/content.ts';
import { changedPreviews, type LinkPreview, lostPreviews, pictureIdsOf } from '../articles/link-previews.ts';
import { isImageLive } from '../images/queries.ts';
import type { Facts } from '../markdown/facts.ts';
import { imagePath } from '../markdown/images.ts';
import type { Link } from '../markdown/locating/unshown.ts';
import type { Site } from '../settings/queries.ts';
import { offload } from '../worker/pool.ts';
import type { HiddenContent } from './hidden-text.ts';

/** What a deceived model could slip into a revision. */
export interface Concerns extends Omit<HiddenContent, 'links'> {
  /** Links off the blog that the live revision doesn't have. */
  newLinks: (Link & { host: string })[];
  newInternalLinks: Link[];
  /** Those that the live revision lacks, or has with other contents. */
  newPreviews: LinkPreview[];
  /** The URLs of cards that have a preview in the live revision, and none in this one. */
  lostPreviews: string[];
  remoteImages: { url: string; host: string; isAllowed: boolean }[];
  /** The paths of uploads that no reader can see yet. */
  newlyPublic: string[];
  /** The paths of uploads that are new to this article, and that another shows already. */
  reused: string[];
  comments: string[];
}

interface Read {
  revision: Revision;
  facts: Facts;
}

/** As a browser reads it, so that //host and https://bank@host show where they lead. Nothing for a link within the blog. */
function hostOf(href: string): string | undefined {
  // Without its slashes, an address is relative only on a page of the same scheme.
  const target = URL.parse(href) ?? URL.parse(href, 'https://blog.invalid');
  return !target || target.host === 'blog.invalid' ? undefined : target.host || target.protocol;
}

function uploadIdsOf({ revision, facts }: Read): Set<string> {
  const shown = imagesOf(revision, facts).flatMap((image) => (image.kind === 'own' ? image.id : []));
  return new Set([...shown, ...pictureIdsOf(revision.link_previews)]);
}

export async function findConcerns(store: Store, site: Site, next: Read, live: Read | undefined): Promise<Concerns> {
  return concernsFrom(store, site, await offload('findHidden', next.revision, live?.revision.body ?? ''), next, live);
}

export async function concernsFrom(
  store: Store,
  site: Site,
  { links, ...hidden }: HiddenContent,
  { revision, facts }: Read,
  live: Read | undefined,
): Promise<Concerns> {
  const images = imagesOf(revision, facts);
  const concerns: Concerns = {
    ...hidden,
    newLinks: [],
    newInternalLinks: [],
    newPreviews: changedPreviews(live?.revision.link_previews ?? [], revision.link_previews),
    lostPreviews: lostPreviews(live?.revision.link_previews ?? [], revision.link_previews, facts.cards),
    remoteImages: images.flatMap((image) =>
      image.kind === 'remote' ? { ...image, isAllowed: site.imageHosts.includes(image.host) } : [],
    ),
    newlyPublic: [],
    reused: [],
    comments: facts.comments,
  };
  for (const link of links) {
    const host = hostOf(link.href);
    if (host) concerns.newLinks.push({ ...link, host });
    else concerns.newInternalLinks.push(link);
  }
  const known = live && uploadIdsOf(live);
  for (const id of uploadIdsOf({ revision, facts })) {
    if (!known?.has(id)) ((await isImageLive(store, id)) ? concerns.reused : concerns.newlyPublic).push(imagePath(id));
  }
  return concerns;
}
