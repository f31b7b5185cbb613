import { isObject, type JsonObject } from '../json.ts';
import { type OnRepair, readAs } from './read-as.ts';
import { LISTS, type SentRequest, SPEC } from './shapes.ts';

/** In the modern era the SDK refuses a whole page for one faulty item, so such items are moved to this key of the page. */
const FAULTY_ITEMS = 'ringi/faultyItems';

/** Repairs the items of a page in place. Returns whether it set any aside. */
export function readItems({ method, isModern }: SentRequest, page: JsonObject, onRepair: OnRepair): boolean {
  const list = LISTS.get(method);
  const items = list && page[list.field];
  if (!list || !Array.isArray(items)) return false;
  const faulty = new Set(
    items.filter(
      (item, index) => !isObject(item) || readAs(list.item, item, onRepair, `result.${list.field}[${index}]`),
    ),
  );
  if (!isModern || !faulty.size) return false;
  Object.assign(page, { [list.field]: items.filter((item) => !faulty.has(item)), [FAULTY_ITEMS]: [...faulty] });
  return true;
}

/** All that the server listed on this page, faulty or not. */
export function itemsOf(page: JsonObject, field: string): unknown[] {
  return [page[field], page[FAULTY_ITEMS]].flatMap((items) => (Array.isArray(items) ? items : []));
}

/** What is wrong with an item of this list, as a phrase that names the field. */
export function problemOfItem(method: string, item: JsonObject): string | undefined {
  const list = LISTS.get(method);
  return list && readAs(list.item, item);
}

/** Repairs a stored definition as a listed one is repaired, so that null in place of an absent field is no change. */
export function asListed(stored: JsonObject): JsonObject {
  const tool = structuredClone(stored);
  readAs(SPEC.Tool, tool);
  return tool;
}
