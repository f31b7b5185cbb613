import type { Operator } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { randomHex } from '../../base/secrets.ts';
import { oneLine } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { fillImage, findImageId, insertImage } from './queries.ts';

export interface ImportedImage {
  bytes: Uint8Array;
  hash: string;
  alt: string;
  /** An image that an export wrote keeps its id and its bytes, which another encoding would only make worse. */
  exportedId?: string;
}

/** Gives the image's id. A file that came in before, in this run or another, is not stored again. */
export async function importImage(
  blog: Blog,
  operator: Operator,
  { bytes, hash, alt, exportedId }: ImportedImage,
): Promise<string> {
  authorize(operator, 'data.transfer');
  const identity = exportedId ? { id: exportedId } : { source_hash: hash };
  const known = await findImageId(blog, identity);
  if (known) return known;
  const file = await (await import('./reencode.ts')).reencodeImage(bytes);
  return change(blog, operator, async ({ tx, at, record }) => {
    const id = exportedId ?? `img_${randomHex(16)}`;
    await insertImage(tx, { id, ...identity, alt: oneLine(alt), created_at: at });
    await fillImage(tx, id, exportedId ? { ...file, data: bytes } : file);
    await record('image.upload', { image_id: id });
    return id;
  });
}
