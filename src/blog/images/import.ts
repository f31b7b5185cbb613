import { madeBy, type Operator, type Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { sha256 } from '../../base/secrets.ts';
import { oneLine, shorten } from '../../base/text.ts';
import { inTransaction } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { fillImage, findImageId, insertImage, isMarkedLinkPicture, unmarkLinkPicture } from './queries.ts';
import { inUploadQueue } from './queues.ts';
import { drawSvg } from './svg/draw.ts';
import { readSvgRoot } from './svg/root.ts';
import { newImageId } from './uploads.ts';

/** A screen recording of a few megabytes is often past the limit for uploads. A running server keeps that limit. */
const MAX_GIF_MEGAPIXELS = 1000;

export interface ImportedImage {
  bytes: Uint8Array;
  hash: string;
  alt: string;
  /** An image that an export wrote keeps its id and its bytes, which another encoding would only make worse. */
  exportedId?: string;
  isLinkPicture?: boolean;
}

/** An SVG is stored as a PNG with twice the pixels, and `width` is the one at which to show it, if the SVG names one. */
export interface StoredImage {
  id: string;
  width?: number;
}

/** A file that came in before is not stored again. */
async function findOrStore(
  blog: Blog,
  actor: Person | Operator,
  { bytes, hash, alt, exportedId, isLinkPicture }: ImportedImage,
): Promise<StoredImage> {
  const identity = exportedId ? { id: exportedId } : { source_hash: hash };
  // An export's bytes are served as they are, so they must never be an SVG.
  const svg = exportedId ? undefined : readSvgRoot(bytes);
  const known = await findImageId(blog, identity);
  if (known) return { id: known, width: svg?.width };
  const { reencodeImage } = await import('./reencode.ts');
  const gifLimit = actor.kind === 'operator' ? MAX_GIF_MEGAPIXELS : undefined;
  const file = await inUploadQueue(() => (svg ? drawSvg(bytes, svg) : reencodeImage(bytes, gifLimit)));
  return change(blog, actor, async ({ tx, at, record }) => {
    // Two pages of one site often have the same picture, and are fetched together.
    const meanwhile = await findImageId(tx, identity);
    if (meanwhile) return { id: meanwhile, width: svg?.width };
    const id = exportedId ?? newImageId();
    const is_link_picture = isLinkPicture ? 1 : 0;
    await insertImage(tx, { id, ...identity, ...madeBy(actor), alt: oneLine(alt), is_link_picture, created_at: at });
    await fillImage(tx, id, exportedId ? { ...file, data: bytes } : file);
    await record('image.upload', { image_id: id });
    return { id, width: svg?.width };
  });
}

async function storeOnce(blog: Blog, actor: Person | Operator, image: ImportedImage): Promise<StoredImage> {
  const stored = await findOrStore(blog, actor, image);
  // A card's picture that now comes as an article's own belongs in the library.
  if (!image.isLinkPicture && (await isMarkedLinkPicture(blog, stored.id)))
    await inTransaction(blog, (tx) => unmarkLinkPicture(tx, stored.id));
  return stored;
}

export async function importImage(blog: Blog, operator: Operator, image: ImportedImage): Promise<StoredImage> {
  authorize(operator, 'data.transfer');
  return storeOnce(blog, operator, image);
}

/** For a file that was downloaded from another host. */
export async function copyImage(
  blog: Blog,
  actor: Person | Operator,
  bytes: Uint8Array,
  alt: string,
  { isLinkPicture = false } = {},
): Promise<StoredImage> {
  authorize(actor, actor.kind === 'operator' ? 'data.transfer' : 'articles.edit_by_hand');
  return storeOnce(blog, actor, { bytes, hash: sha256(bytes), alt: shorten(alt, LIMITS.alt - 1), isLinkPicture });
}
