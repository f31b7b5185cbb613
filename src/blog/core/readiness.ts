import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import { type ImageSource, imagePath } from '../markdown/images.ts';
import { findAbsentImageIds } from '../store/images.ts';
import { findLiveArticle } from '../store/live.ts';
import type { Revision } from '../store/revisions.ts';
import { findImageHosts } from '../store/settings.ts';
import { findSlugRival } from '../store/slugs.ts';
import type { Blog } from './blog.ts';

const ITEMS_NAMED = 5;

function some(items: string[]): string {
  const rest = items.length - ITEMS_NAMED;
  return items.slice(0, ITEMS_NAMED).map(quote).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** What keeps a revision from going live. On a draft these are warnings. */
export async function obstaclesTo(blog: Blog, { article_id, number, slug }: Revision): Promise<string[]> {
  const obstacles: string[] = [];
  const rival = await findSlugRival(blog, slug, article_id);
  if (rival) obstacles.push(`The slug "${slug}" belongs to article ${rival}. Choose another slug before publishing.`);
  const absent = await findAbsentImageIds(blog, article_id, number);
  if (absent.length) {
    obstacles.push(
      `No image has been uploaded for ${some(absent.map(imagePath))}. Upload or remove it before publishing.`,
    );
  }
  return obstacles;
}

export async function requireReady(blog: Blog, revision: Revision): Promise<void> {
  const obstacles = await obstaclesTo(blog, revision);
  if (obstacles.length)
    throw new Refusal(`Revision ${revision.number} can't go live. ${obstacles.join(' ')}`, 'conflict');
}

/** What would not stop it, but may not be what its author meant. */
export async function cautionsAbout(blog: Blog, revision: Revision, images: ImageSource[]): Promise<string[]> {
  const cautions: string[] = [];
  const allowed = await findImageHosts(blog);
  const hosts = images.flatMap((image) => (image.kind === 'remote' && !allowed.includes(image.host) ? image.host : []));
  if (hosts.length) {
    cautions.push(
      `Images from ${some([...new Set(hosts)])} show as text until a person allows the host. Upload them instead.`,
    );
  }
  const unusable = images.flatMap(({ kind, url }) => (kind === 'unusable' ? url : []));
  if (unusable.length)
    cautions.push(`The image at ${some(unusable)} shows as text. Upload it, and use the URL that gives.`);

  const holder = await findLiveArticle(blog, revision.slug);
  if (holder && holder.id !== revision.article_id && holder.slug !== revision.slug) {
    cautions.push(`The slug "${revision.slug}" redirects to article ${holder.id}. Publishing this ends that redirect.`);
  }
  return cautions;
}
