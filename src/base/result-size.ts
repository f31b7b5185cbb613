import type { Page } from './paging.ts';

/** A tool's result, or a part of one. */
export type Fields = Record<string, unknown>;

/** Clients cut or set aside results that are much longer. */
export const RESULT_CHARACTERS = 10_000;

/** As many items from the start as fit into the budget as JSON, and at least one. */
export function takeWithin<Item>(items: Item[], budget: number): Item[] {
  let used = 0;
  const end = items.findIndex((item) => {
    used += JSON.stringify(item).length + 1;
    return used > budget;
  });
  return end < 0 ? items : items.slice(0, Math.max(1, end));
}

export function pageResult<Item>(
  name: string,
  page: Page<Item>,
  present: (item: Item) => unknown,
  budget = RESULT_CHARACTERS - 500,
): Fields {
  const fitting = takeWithin(page.items.map(present), budget);
  const isCut = fitting.length < page.items.length;
  return {
    [name]: fitting,
    next_cursor: isCut ? page.cursorAfter(page.items[fitting.length - 1] as Item) : page.nextCursor,
  };
}
