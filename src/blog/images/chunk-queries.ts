import pLimit from 'p-limit';
import type { Store } from '../../db/store.ts';

const CHUNK_BYTES = 64 * 1024;

type Found = Promise<{ data: Uint8Array } | undefined>;

export async function insertChunks({ db }: Store, image_id: string, bytes: Uint8Array): Promise<void> {
  for (let number = 0; number * CHUNK_BYTES < bytes.length; number++) {
    const data = bytes.subarray(number * CHUNK_BYTES, (number + 1) * CHUNK_BYTES);
    await db.insertInto('image_chunks').values({ image_id, number, data }).execute();
  }
}

function findChunk({ db }: Store, imageId: string, number: number): Found {
  const chunks = db.selectFrom('image_chunks').select('data').where('image_id', '=', imageId);
  return chunks.where('number', '=', number).executeTakeFirst();
}

/** So that a crowd of readers leaves most of PostgreSQL's connections to other queries. */
const inQueue = pLimit(4);
const underWay = new WeakMap<Store, Map<string, Found>>();

/** A chunk never changes, so readers who want the same one share a read. */
function readChunk(store: Store, imageId: string, number: number): Found {
  const reads = underWay.get(store) ?? new Map<string, Found>();
  const key = `${imageId} ${number}`;
  const read = reads.get(key) ?? inQueue(findChunk, store, imageId, number).finally(() => reads.delete(key));
  underWay.set(store, reads.set(key, read));
  return read;
}

export async function* readChunks(store: Store, imageId: string, byteCount: number): AsyncGenerator<Uint8Array, void> {
  for (let number = 0, read = 0; read < byteCount; number++) {
    const chunk = await readChunk(store, imageId, number);
    if (!chunk) throw new Error('An image was deleted while it was being read');
    read += chunk.data.length;
    yield chunk.data;
  }
}
