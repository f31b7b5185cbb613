import type { Operator } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { randomHex } from '../../base/secrets.ts';
import { oneLine } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { fillImage, findImageId, insertImage } from './queries.ts';
import { inUploadQueue } from './queues.ts';
import { drawSvg } from './svg/draw.ts';
import { readSvgRoot } from './svg/root.ts';

/** A screen recording of a few megabytes is often past the limit for uploads. */
const MAX_GIF_MEGAPIXELS = 1000;

export interface ImportedImage {
  bytes: Uint8Array;
  hash: string;
  alt: string;
  /** An image that an export wrote keeps its id and its bytes, which another encoding would only make worse. */
  exportedId?: string;
}

/**
 * A file that came in before, in this run or another, is not stored again.
 * An SVG is stored as a PNG with twice the pixels, and `width` is the one at which to show it, if the SVG names one.
 */
export async function importImage(
  blog: Blog,
  operator: Operator,
  { bytes, hash, alt, exportedId }: ImportedImage,
): Promise<{ id: string; width?: number }> {
  authorize(operator, 'data.transfer');
  const identity = exportedId ? { id: exportedId } : { source_hash: hash };
  // An export's bytes are served as they are, so they must never be an SVG.
  const svg = exportedId ? undefined : readSvgRoot(bytes);
  const known = await findImageId(blog, identity);
  if (known) return { id: known, width: svg?.width };
  const file = svg
    ? await inUploadQueue(() => drawSvg(bytes, svg))
    : await (await import('./reencode.ts')).reencodeImage(bytes, MAX_GIF_MEGAPIXELS);
  return change(blog, operator, async ({ tx, at, record }) => {
    const id = exportedId ?? `img_${randomHex(16)}`;
    await insertImage(tx, { id, ...identity, alt: oneLine(alt), created_at: at });
    await fillImage(tx, id, exportedId ? { ...file, data: bytes } : file);
    await record('image.upload', { image_id: id });
    return { id, width: svg?.width };
  });
}
