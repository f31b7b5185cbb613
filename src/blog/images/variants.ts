// A variant is made at its first request, so uploads from before there were variants have them too.
import { buffer } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../base/time.ts';
import { waitAtMost } from '../../base/waiting.ts';
import { inTransaction, type Store } from '../../db/store.ts';
import { variantWidth } from '../markdown/image-sizes.ts';
import { findImageFile, findImageId, type ImageBytes, type StoredImageFile } from './queries.ts';
import { inVariantQueue } from './queues.ts';
import { findVariant, insertVariant, type VariantKey } from './variant-queries.ts';

export const MAX_WAITING_VARIANTS = 100;
const MAX_WAIT_MS = 10_000;
const RETRY_AFTER_MS = 5 * MINUTE;

export interface FittedImage extends ImageBytes {
  /** It is the original, only because the variant can't be had just now. */
  isTemporary?: boolean;
}

interface Work {
  underWay: Map<string, Promise<void>>;
  failed: LRUCache<string, true>;
}

const workByStore = new WeakMap<Store, Work>();

function workOf(store: Store): Work {
  const work = workByStore.get(store) ?? {
    underWay: new Map(),
    failed: new LRUCache({ max: 10_000, ttl: RETRY_AFTER_MS }),
  };
  workByStore.set(store, work);
  return work;
}

async function makeVariant(store: Store, key: VariantKey): Promise<void> {
  // Another instance may make it meanwhile, or a person delete the image.
  const isNeeded = async (from: Store): Promise<boolean> =>
    !(await findVariant(from, key)) && !!(await findImageId(from, { id: key.image_id }));
  const { shrinkImage } = await import('./shrink.ts');
  const made = await inVariantQueue(async () => {
    // Read only now, so that a variant that waits holds no bytes.
    const original = (await isNeeded(store)) && (await findImageFile(store, key.image_id));
    return original && ((await shrinkImage(await buffer(original.chunks()), key.width)) ?? 'original');
  });
  if (!made) return;
  await inTransaction(store, async (tx) => {
    if (await isNeeded(tx)) await insertVariant(tx, key, made);
  });
}

/** All who want a variant share one attempt. Gives nothing if too many wait, or if it failed a short time ago. */
function attempt(store: Store, key: VariantKey, report: (error: unknown) => void): Promise<void> | undefined {
  const { underWay, failed } = workOf(store);
  const name = `${key.image_id} ${key.width}`;
  if (underWay.has(name)) return underWay.get(name);
  if (underWay.size >= MAX_WAITING_VARIANTS || failed.has(name)) return undefined;
  const making = makeVariant(store, key)
    .catch((error) => {
      failed.set(name, true);
      report(error);
    })
    .finally(() => underWay.delete(name));
  underWay.set(name, making);
  return making;
}

/**
 * The variant of an original that the caller was allowed to read, or that original where there is none.
 * A failure goes to `report`, and the reader still gets a picture.
 */
export async function fitImage(
  store: Store,
  original: StoredImageFile,
  width: number,
  report: (error: unknown) => void,
): Promise<FittedImage> {
  // Nothing is enlarged, so all the widths past the original's share one variant.
  const key = { image_id: original.image_id, width: variantWidth(Math.min(width, original.width)) };
  let variant = await findVariant(store, key);
  const making = !variant && attempt(store, key, report);
  if (making) {
    await waitAtMost(MAX_WAIT_MS, making);
    variant = await findVariant(store, key);
  }
  if (!variant) return { ...original, isTemporary: true };
  return variant === 'original' ? original : variant;
}
