import { Refusal } from './refusal.ts';

/** Both databases hold ids as 32-bit integers. */
export const MAX_ID = 2 ** 31 - 1;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
  /** For a caller that shows fewer items than it was given. */
  cursorAfter(item: Item): string;
}

export function isId(key: unknown): key is number {
  return typeof key === 'number' && Number.isInteger(key) && key >= 1 && key <= MAX_ID;
}

/** Nothing unless the text is an id in plain digits. */
export function parseId(text: string): number | undefined {
  return /^[1-9]\d*$/.test(text) && isId(Number(text)) ? Number(text) : undefined;
}

export function isText(key: unknown): key is string {
  return typeof key === 'string' && /^\P{Cc}+$/u.test(key);
}

/** One page of a list that is ordered by a unique key. A cursor names its list, so it can't be used on another. */
export async function readPage<Item, Key>(list: {
  name: string;
  isKey(key: unknown): key is Key;
  keyOf(item: Item): Key;
  cursor: string | undefined;
  size: number;
  find(last: Key | undefined, limit: number): Promise<Item[]>;
}): Promise<Page<Item>> {
  const found = await list.find(list.cursor ? decode(list.cursor, list.name, list.isKey) : undefined, list.size + 1);
  const cursorAfter = (item: Item): string =>
    Buffer.from(JSON.stringify([list.name, list.keyOf(item)])).toString('base64url');
  const items = found.slice(0, list.size);
  const last = items.at(-1);
  return { items, cursorAfter, nextCursor: last && found.length > items.length ? cursorAfter(last) : null };
}

function decode<Key>(cursor: string, name: string, isKey: (key: unknown) => key is Key): Key {
  try {
    const [listName, last] = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    if (listName === name && isKey(last)) return last;
  } catch {
    // Not a JSON array.
  }
  throw new Refusal('page.bad_cursor', {});
}

/** Every item of every page. */
export async function* itemsOf<Item>(read: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await read(cursor);
    yield* page.items;
    cursor = page.nextCursor;
  }
}
