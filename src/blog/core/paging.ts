import { z } from 'zod';
import { Refusal } from '../../base/refusal.ts';
import { MAX_ID } from './blog.ts';

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
  /** For a caller that shows fewer items than it was given. */
  cursorAfter(item: Item): string;
}

export const ID_KEY = z.int().min(1).max(MAX_ID);
export const TEXT_KEY = z.string().regex(/^\P{Cc}+$/u);

/** One page of a list that is ordered by a unique key. A cursor names its list, so it can't be used on another. */
export async function readPage<Item, Key>(list: {
  name: string;
  key: z.ZodType<Key>;
  keyOf(item: Item): Key;
  cursor: string | undefined;
  size: number;
  find(last: Key | undefined, limit: number): Promise<Item[]>;
}): Promise<Page<Item>> {
  const found = await list.find(list.cursor ? decode(list.cursor, list.name, list.key) : undefined, list.size + 1);
  const cursorAfter = (item: Item): string =>
    Buffer.from(JSON.stringify([list.name, list.keyOf(item)])).toString('base64url');
  const items = found.slice(0, list.size);
  const last = items.at(-1);
  return { items, cursorAfter, nextCursor: last && found.length > items.length ? cursorAfter(last) : null };
}

function decode<Key>(cursor: string, name: string, key: z.ZodType<Key>): Key {
  try {
    const [listName, last] = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    z.literal(name).parse(listName);
    return key.parse(last);
  } catch {
    throw new Refusal('The cursor is not one that this list gave out. Leave it out to start from the first page.');
  }
}
