import { LRUCache } from 'lru-cache';
import { sha256 } from '../../../base/secrets.ts';
import type { Jobs } from '../../worker/jobs.ts';
import { offload } from '../../worker/pool.ts';

const MAX_CHARACTERS = 16_000_000;

/** As JSON, which is easy to measure, and which no caller can change. */
const recent = new LRUCache<string, string>({ maxSize: MAX_CHARACTERS, sizeCalculation: ({ length }) => length + 100 });

/** The page is drawn again for each reviewer and after each comment, with the same jobs for every article. */
export async function offloadCached<Name extends 'compareWording' | 'findNewlyHidden'>(
  name: Name,
  ...input: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const key = sha256(JSON.stringify([name, input]));
  const result = recent.get(key) ?? JSON.stringify(await offload(name, ...input));
  recent.set(key, result);
  return JSON.parse(result);
}
