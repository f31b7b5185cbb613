import { isImageLive } from '../../store/live.ts';
import type { Revision } from '../articles.ts';
import type { Blog } from '../blog.ts';
import { imagesOf } from '../content.ts';
import type { Hidden } from '../hidden-text.ts';
import { type Facts, renderingOf } from '../rendering.ts';
import type { Site } from '../site.ts';
import { offload } from '../worker/pool.ts';

/** What a deceived model could slip into a revision. */
export interface Concerns extends Hidden {
  /** Links off the blog that the live revision doesn't have. */
  newLinks: { url: string; host: string }[];
  remoteImages: { url: string; host: string; isAllowed: boolean }[];
  /** The paths of uploads that no reader can see yet. */
  newlyPublic: string[];
  comments: string[];
}

export async function findConcerns(
  blog: Blog,
  site: Site,
  { revision, facts }: { revision: Revision; facts: Facts },
  live: Revision | undefined,
): Promise<Concerns> {
  const known = new Set(live && (await renderingOf(blog, live.article_id, live.number)).facts.links);
  const newLinks = facts.links.flatMap((link) => {
    // As a browser reads it, so that //host and https://bank@host show where they lead.
    const url = URL.parse(link, 'https://blog.invalid');
    // Without its slashes, an address is relative only on a page of the same scheme.
    const target = URL.parse(link) ?? url;
    return !target || target.host === 'blog.invalid' || known.has(link)
      ? []
      : { url: target.href, host: target.host || target.protocol };
  });
  const images = imagesOf(revision, facts);
  const newlyPublic: string[] = [];
  for (const image of images)
    if (image.kind === 'own' && !(await isImageLive(blog, image.id))) newlyPublic.push(image.url);
  return {
    ...(await offload('findHidden', revision)),
    newLinks,
    remoteImages: images.flatMap((image) =>
      image.kind === 'remote' ? { ...image, isAllowed: site.imageHosts.includes(image.host) } : [],
    ),
    newlyPublic,
    comments: facts.comments,
  };
}
