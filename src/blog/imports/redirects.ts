import type { Operator } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { quote } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { addRedirects } from '../redirects/importing.ts';
import { articleIdIn, findRedirectAddresses, type RedirectTarget } from '../redirects/queries.ts';

/** Gives a warning for each address that will not lead there. */
export async function importRedirects(
  { tx, record }: Change,
  target: RedirectTarget,
  addresses: string[],
): Promise<string[]> {
  if (!addresses.length) return [];
  const before = new Set(await findRedirectAddresses(tx, target));
  const failed = await addRedirects(tx, target, addresses);
  for (const address of await findRedirectAddresses(tx, target))
    if (!before.has(address)) await record('redirect.add', { article_id: articleIdIn(target) ?? undefined, address });
  return failed.map(({ address, reason }) => `The old address ${quote(address)} does not redirect. ${reason}`);
}

export async function importFeedRedirects(blog: Blog, operator: Operator, addresses: string[]): Promise<string[]> {
  authorize(operator, 'data.transfer');
  return change(blog, operator, (current) => importRedirects(current, 'feed', addresses));
}

export async function listFeedRedirects(blog: Blog, operator: Operator): Promise<string[]> {
  authorize(operator, 'data.transfer');
  return findRedirectAddresses(blog, 'feed');
}
