import { Refusal } from '../../../base/refusal.ts';
import { oneLine, quote } from '../../../base/text.ts';
import { deleteImageHost, findImageHosts, insertImageHost } from '../../store/settings.ts';
import type { Person } from '../actor.ts';
import type { Blog } from '../blog.ts';
import { change } from '../change.ts';

export function listImageHosts(blog: Blog): Promise<string[]> {
  return findImageHosts(blog);
}

/** Takes a host or a whole URL. What it gives goes into a response header, hence the narrow pattern. */
function hostOf(given: string): string {
  const text = oneLine(given);
  const host = URL.parse(text.includes('://') ? text : `https://${text}`)?.host ?? '';
  if (!/^[a-z0-9][a-z0-9.-]{0,252}(:\d+)?$/.test(host)) {
    throw new Refusal(`${quote(given)} is not a host name, such as images.example.com.`);
  }
  return host;
}

export function setImageHost(blog: Blog, person: Person, given: string, isAllowed: boolean): Promise<void> {
  return change(blog, person, async ({ tx, record }) => {
    const host = hostOf(given);
    await (isAllowed ? insertImageHost : deleteImageHost)(tx, host);
    await record(isAllowed ? 'image_host.allow' : 'image_host.remove', { host });
  });
}
