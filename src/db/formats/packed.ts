// Derived texts are stored compressed. Changing the format needs a migration.
import type { Readable } from 'node:stream';
import { brotliCompressSync, brotliDecompressSync, constants, createBrotliDecompress } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { inOwnBuffer } from '../../base/bytes.ts';
import { sha256 } from '../../base/secrets.ts';

/** A text this short takes less time than the trip to another thread. */
const MAX_BYTES_ON_MAIN_THREAD = 256 * 1024;
/** For a cache entry's objects and its key. */
const ENTRY_OVERHEAD_BYTES = 500;

/** So that a crowd of requests for long texts holds neither all of them in memory nor all of libuv's threads. */
const oneAtATime = pLimit(1);

/** Blocks for as long as it takes, so a long text belongs on a worker thread. */
export function pack(text: string): Uint8Array {
  const bytes = Buffer.from(text);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length };
  return inOwnBuffer(brotliCompressSync(bytes, { params }));
}

/** Nothing if the text is long. */
function unpackIfShort(packed: Uint8Array): Buffer | undefined {
  try {
    return brotliDecompressSync(packed, { maxOutputLength: MAX_BYTES_ON_MAIN_THREAD });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw error;
    return undefined;
  }
}

function unpacking(packed: Uint8Array): Readable {
  return createBrotliDecompress({ chunkSize: MAX_BYTES_ON_MAIN_THREAD }).end(packed);
}

/** A long text is decoded piece by piece as it arrives, so that other requests run in between. */
export async function unpack(packed: Uint8Array): Promise<string> {
  const short = unpackIfShort(packed);
  if (short) return short.toString();
  return oneAtATime(async () => (await unpacking(packed).setEncoding('utf8').toArray()).join(''));
}

/** Gives the text as UTF-8. */
async function unpackBytes(packed: Uint8Array): Promise<Buffer> {
  return unpackIfShort(packed) ?? oneAtATime(async () => Buffer.concat(await unpacking(packed).toArray()));
}

/** Room for the texts of about a thousand articles. */
const recentlySearched = new LRUCache<string, Buffer>({
  maxSize: 16 * 2 ** 20,
  maxEntrySize: MAX_BYTES_ON_MAIN_THREAD,
  sizeCalculation: ({ length }) => length + ENTRY_OVERHEAD_BYTES,
});

/** One search may look into hundreds of texts, and unpacking takes ten times as long as looking. */
export async function unpackForSearch(packed: Uint8Array): Promise<Buffer> {
  const key = sha256(packed);
  const text = recentlySearched.get(key) ?? Buffer.from(inOwnBuffer(await unpackBytes(packed)).buffer);
  recentlySearched.set(key, text);
  return text;
}
