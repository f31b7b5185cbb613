// Derived texts are stored compressed. Changing the format needs a migration.
import { promisify } from 'node:util';
import { brotliCompressSync, brotliDecompress, brotliDecompressSync, constants } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { withoutSlack } from '../../base/bytes.ts';
import { sha256 } from '../../base/secrets.ts';

/** A text this short takes less time than the trip to another thread. */
const QUICK_TO_UNPACK = 256 * 1024;
/** For a cache entry's objects and its key. */
const BYTES_OF_AN_ENTRY = 500;

/** So that a crowd of requests for long texts holds neither all of them in memory nor all of libuv's threads. */
const oneAtATime = pLimit(1);

/** Blocks for as long as it takes, so a long text belongs on a worker thread. */
export function pack(text: string): Uint8Array {
  const bytes = Buffer.from(text);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length };
  return withoutSlack(brotliCompressSync(bytes, { params }));
}

/** Gives the text as UTF-8. */
async function unpackBytes(packed: Uint8Array): Promise<Buffer> {
  try {
    return brotliDecompressSync(packed, { maxOutputLength: QUICK_TO_UNPACK });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw error;
    return oneAtATime(() => promisify(brotliDecompress)(packed, { chunkSize: QUICK_TO_UNPACK }));
  }
}

export async function unpack(packed: Uint8Array): Promise<string> {
  return (await unpackBytes(packed)).toString();
}

/** Room for the texts of about a thousand articles. */
const recentlySearched = new LRUCache<string, Buffer>({
  maxSize: 16 * 2 ** 20,
  maxEntrySize: QUICK_TO_UNPACK,
  sizeCalculation: ({ length }) => length + BYTES_OF_AN_ENTRY,
});

/** One search may look into hundreds of texts, and unpacking takes ten times as long as looking. */
export async function unpackForSearch(packed: Uint8Array): Promise<Buffer> {
  const key = sha256(packed);
  const text = recentlySearched.get(key) ?? Buffer.from(withoutSlack(await unpackBytes(packed)).buffer);
  recentlySearched.set(key, text);
  return text;
}
