import type { Client, Prompt, Resource, ResourceTemplateType, Tool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { formatCount, quote } from '../../base/text.ts';
import { type Finding, warning } from '../failures/failure.ts';
import { TELL_THE_AUTHOR } from '../failures/fixes.ts';
import { isObject } from '../json.ts';
import { itemsOf, problemOfItem } from '../messages/list-items.ts';
import { type CheckedItem, checkTool } from './tool-check.ts';

const MAX_PAGES = 1000;
const MAX_ITEMS = 10_000;
/** For a server that sends no `ttlMs`, but does announce changes to its list. */
const NOTIFIED_TTL_MS = 5 * 60_000;

export interface ListItems {
  tools: Tool;
  prompts: Prompt;
  resources: Resource;
  resourceTemplates: ResourceTemplateType;
}

export type ListKind = keyof ListItems;

const KINDS = {
  tools: { method: 'tools/list', capability: 'tools' },
  prompts: { method: 'prompts/list', capability: 'prompts' },
  resources: { method: 'resources/list', capability: 'resources' },
  resourceTemplates: { method: 'resources/templates/list', capability: 'resources' },
} as const;

export interface Listing<Item> {
  items: Item[];
  findings: Finding[];
  ttlMs: number;
  pages: number;
}

/** The SDK's own listing rejects the whole list for one malformed item, and doesn't report a repeated cursor. */
export async function fetchListing<Kind extends ListKind>(
  client: Client,
  kind: Kind,
  options: { signal: AbortSignal; timeout: number },
): Promise<Listing<ListItems[Kind]>> {
  const { method, capability } = KINDS[kind];
  const declared = client.getServerCapabilities()?.[capability];
  if (!declared) return { items: [], findings: [], ttlMs: Infinity, pages: 0 };

  const schema = z.looseObject({ [kind]: z.array(z.unknown()) });
  const items = new Map<unknown, ListItems[Kind]>();
  const findings: Finding[] = [];
  const report = (message: string): void => void findings.push(warning('discovery', message, TELL_THE_AUTHOR));
  const cursors = new Set<string | undefined>();
  let ttlMs = Infinity;
  let itemsLeft = MAX_ITEMS;
  for (let cursor: string | undefined; ; ) {
    const page: Record<string, unknown> = await client.request(
      { method, params: cursor === undefined ? {} : { cursor } },
      schema,
      options,
    );
    ttlMs = Math.min(ttlMs, typeof page.ttlMs === 'number' ? page.ttlMs : declared.listChanged ? NOTIFIED_TTL_MS : 0);
    cursor = typeof page.nextCursor === 'string' ? page.nextCursor : undefined;
    const isLoop = cursors.has(cursor);

    const onPage = itemsOf(page, kind);
    for (const listed of onPage.slice(0, itemsLeft)) {
      const given = isObject(listed) ? listed : {};
      const key = given.uri ?? given.uriTemplate ?? given.name;
      const checked: CheckedItem = kind === 'tools' ? await checkTool(client, given) : { item: given };
      const { item } = checked;
      const reason = checked.error ?? problemOfItem(method, item);
      const label = `${quote(String(key ?? '(no name)'))} in ${method}`;
      if (reason) report(`${label} is left out: ${reason}.`);
      else if (!items.has(key)) items.set(key, item as ListItems[Kind]);
      else if (!isLoop) report(`${label} is listed twice. The first is used.`);
      if (checked.warning) report(`${label} ${checked.warning}.`);
    }

    if (isLoop)
      report(`${method} gave the cursor ${quote(cursor ?? '')} again, so its pages loop. The list may be incomplete.`);
    itemsLeft -= onPage.length;
    const hasNextPage = cursor !== undefined && !isLoop;
    const isCut = itemsLeft < 0 || (hasNextPage && (itemsLeft === 0 || cursors.size + 1 >= MAX_PAGES));
    if (isCut)
      report(`${method} is cut at the limit of ${formatCount(MAX_PAGES)} pages or ${formatCount(MAX_ITEMS)} items.`);
    if (isCut || !hasNextPage) break;
    cursors.add(cursor);
  }
  return { items: [...items.values()], findings, ttlMs, pages: cursors.size + 1 };
}
