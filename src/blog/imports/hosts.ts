import type { Change } from '../../audit/change.ts';
import { imagesOf } from '../articles/content.ts';
import { findImageHosts, insertImageHost } from '../images/host-queries.ts';
import { HOST } from '../images/hosts.ts';
import type { Version } from './versions.ts';

/** Allows the hosts of the images that readers get. A Ringi that did not allow one showed its images as text. */
export async function allowHosts(
  { tx, record }: Change,
  versions: Version[],
  allowedBefore?: string[],
): Promise<string[]> {
  const shown = versions.flatMap(({ content, examined, goesLive }) =>
    goesLive ? imagesOf(content, examined.facts) : [],
  );
  const hosts = new Set(shown.flatMap((image) => (image.kind === 'remote' && HOST.test(image.host) ? image.host : [])));
  for (const host of await findImageHosts(tx)) hosts.delete(host);
  const added = [...hosts].filter((host) => allowedBefore?.includes(host) ?? true);
  for (const host of added) {
    await insertImageHost(tx, host);
    await record('image_host.allow', { host });
  }
  return added;
}
