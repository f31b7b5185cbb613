import { agentOf } from '../../accounts/tokens/authentication.ts';
import { findToken } from '../../accounts/tokens/queries.ts';
import { type Agent, madeBy, type Writer } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { lineText } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { newSecret, randomHex, sha256 } from '../../base/secrets.ts';
import { after, MINUTE, now } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { imagePath } from '../markdown/images.ts';
import { inTokenQueue } from '../worker/token-queues.ts';
import { fillImage, findImageByUpload, findImageId, type ImageFile, insertImage } from './queries.ts';
import { inUploadQueue } from './queues.ts';

export const MAX_IMAGE_BYTES = 10 * 2 ** 20;
/** For a file field's `accept`. */
export const IMAGE_TYPES = 'image/png,image/jpeg,image/gif,image/webp,image/avif';
const UPLOAD_MINUTES = 15;

export interface NamedImage {
  path: string;
  markdown: string;
}

export function imageTooLarge(): Refusal {
  return new Refusal('image.too_large', { size: MAX_IMAGE_BYTES / 2 ** 20 }, 'too_large');
}

async function checkImage(writer: Writer, bytes: Uint8Array): Promise<ImageFile> {
  if (bytes.length > MAX_IMAGE_BYTES) throw imageTooLarge();
  // libvips takes time and memory to load, and most runs never need it.
  const { reencodeImage } = await import('./reencode.ts');
  return inTokenQueue(writer, () => inUploadQueue(() => reencodeImage(bytes)));
}

export function nameImage(id: string, alt: string): NamedImage {
  return { path: imagePath(id), markdown: `![${alt.replace(/[\\[\]`<*_&~]/g, '\\$&')}](${imagePath(id)})` };
}

export function newImageId(): string {
  return `img_${randomHex(16)}`;
}

function newImage(writer: Writer, alt: string) {
  return { id: newImageId(), alt: lineText('alt', alt, LIMITS.alt), ...madeBy(writer) };
}

/** The same `formKey` with the same file makes one image, however often it is sent. */
export async function addImage(
  blog: Blog,
  writer: Writer,
  alt: string,
  bytes: Uint8Array,
  formKey?: string,
): Promise<NamedImage> {
  authorize(writer, 'articles.write');
  const image = newImage(writer, alt);
  const source_hash = formKey && sha256(JSON.stringify([formKey, writer.adminId, alt, sha256(bytes)]));
  const file = await checkImage(writer, bytes);
  const id = await change(blog, writer, async ({ tx, at, record }) => {
    const earlier = source_hash && (await findImageId(tx, { source_hash }));
    if (earlier) return earlier;
    await insertImage(tx, { ...image, source_hash, created_at: at });
    await fillImage(tx, image.id, file);
    await record('image.upload', { image_id: image.id, bytes: file.data.length + Buffer.byteLength(image.alt) });
    return image.id;
  });
  return nameImage(id, image.alt);
}

/** Gives the image its URL now, and a secret with which its bytes can be sent later. */
export async function reserveImage(
  blog: Blog,
  agent: Agent,
  alt: string,
): Promise<NamedImage & { secret: string; expiresAt: string }> {
  authorize(agent, 'articles.write');
  const image = newImage(agent, alt);
  const secret = newSecret();
  return change(blog, agent, async ({ tx, at, record }) => {
    const expiresAt = after(at, UPLOAD_MINUTES * MINUTE);
    await insertImage(tx, { ...image, created_at: at, upload_hash: sha256(secret), upload_expires_at: expiresAt });
    await record('image.reserve', { image_id: image.id, bytes: Buffer.byteLength(image.alt) });
    return { ...nameImage(image.id, image.alt), secret, expiresAt };
  });
}

export async function requireOpenUpload(
  store: Store,
  secret: string,
): Promise<{ id: string; alt: string; agent: Agent }> {
  const image = await findImageByUpload(store, sha256(secret));
  const isOpen = image?.token_id && image.upload_expires_at && image.upload_expires_at > now();
  const agent = isOpen && agentOf(await findToken(store, image.token_id as number));
  if (!agent) {
    throw new Refusal('upload.ended', { count: UPLOAD_MINUTES }, 'not_found');
  }
  return { id: image.id, alt: image.alt, agent };
}

/** A refused file leaves the upload open for another try. */
export async function completeUpload(blog: Blog, secret: string, bytes: Uint8Array): Promise<NamedImage> {
  const { id, alt, agent } = await requireOpenUpload(blog, secret);
  const file = await checkImage(agent, bytes);
  await change(blog, agent, async ({ tx, record }) => {
    // Decoding took time, in which another upload may have won or the token may have been revoked.
    await requireOpenUpload(tx, secret);
    await fillImage(tx, id, file);
    await record('image.upload', { image_id: id, bytes: file.data.length });
  });
  return nameImage(id, alt);
}
