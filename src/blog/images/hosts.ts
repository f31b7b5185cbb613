import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { oneLine, quote } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { deleteImageHost, findImageHosts, insertImageHost } from './host-queries.ts';

/** Narrow, because a host goes into a response header. */
export const HOST = /^[a-z0-9][a-z0-9.-]{0,252}(:\d+)?$/;

/** Takes a host or a whole URL. */
function hostOf(given: string): string {
  const text = oneLine(given);
  const host = URL.parse(text.includes('://') ? text : `https://${text}`)?.host ?? '';
  if (!HOST.test(host)) {
    throw new Refusal('image.bad_host', { text: quote(given) }, 'invalid', 'host');
  }
  return host;
}

export async function setImageHost(blog: Blog, person: Person, given: string, isAllowed: boolean): Promise<void> {
  authorize(person, 'settings.manage');
  return change(blog, person, async ({ tx, record }) => {
    const host = hostOf(given);
    if ((await findImageHosts(tx)).includes(host) === isAllowed) return;
    await (isAllowed ? insertImageHost : deleteImageHost)(tx, host);
    await record(isAllowed ? 'image_host.allow' : 'image_host.remove', { host });
  });
}
