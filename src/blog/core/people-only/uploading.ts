import { sha256 } from '../../../base/secrets.ts';
import { updateImageSource } from '../../store/image-sources.ts';
import { findImageId } from '../../store/images.ts';
import type { Person } from '../actor.ts';
import type { Blog } from '../blog.ts';
import { LIMITS, lineText } from '../fields.ts';
import { addImage, type NamedImage, nameImage } from '../images.ts';

/** The second half of a double click arrives while the first is still being decoded. */
const underWay = new Map<string, Promise<NamedImage>>();

async function addUnlessKnown(
  blog: Blog,
  person: Person,
  { alt, bytes, source_hash }: { alt: string; bytes: Uint8Array; source_hash: string },
): Promise<NamedImage> {
  const known = await findImageId(blog, { source_hash });
  if (known) return nameImage(known, lineText('alt text', alt, LIMITS.alt));
  const image = await addImage(blog, person, alt, bytes);
  await updateImageSource(blog, image.path.slice(image.path.lastIndexOf('/') + 1), source_hash);
  return image;
}

/** The same form with the same file makes one image. */
export function uploadImage(
  blog: Blog,
  person: Person,
  { alt, bytes, formKey }: { alt: string; bytes: Uint8Array; formKey?: string },
): Promise<NamedImage> {
  if (!formKey) return addImage(blog, person, alt, bytes);
  const source_hash = sha256(JSON.stringify([formKey, person.adminId, alt, sha256(bytes)]));
  const image =
    underWay.get(source_hash) ??
    addUnlessKnown(blog, person, { alt, bytes, source_hash }).finally(() => underWay.delete(source_hash));
  underWay.set(source_hash, image);
  return image;
}
