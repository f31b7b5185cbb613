// Takes in the images that posts show: files of the folder, data: URLs and, with `--fetch`, those on other hosts.

import { posix } from 'node:path';
import pLimit from 'p-limit';
import { OPERATOR } from '../../../audit/actor.ts';
import { EnglishRefusal, Refusal } from '../../../base/refusal.ts';
import { sha256 } from '../../../base/secrets.ts';
import { shorten } from '../../../base/text.ts';
import type { Blog } from '../../blog.ts';
import { importImage } from '../../images/import.ts';
import { MAX_IMAGE_BYTES } from '../../images/uploads.ts';
import { getFetchedImage, type ImportedImage, rememberFetchedImage } from '../../imports/fetched-images.ts';
import { LIMITS } from '../../limits.ts';
import type { Downloader } from '../../links/download.ts';
import { classifyImage, imagePath } from '../../markdown/images.ts';
import type { Folder } from '../folder.ts';
import type { Post } from '../old-blog.ts';
import type { FileFinder } from './local-files.ts';
import type { OldAddresses } from './old-addresses.ts';

/** Each holds its file in memory until it is stored. */
const DOWNLOADS_AT_ONCE = 4;

export interface Placed {
  /** What to write in its place. None if it stays as it is. */
  address?: string;
  width?: number;
  /** Completes "the image … ". */
  problem?: string;
}

export interface ImageImporter {
  place(post: Post, address: string, alt: string): Promise<Placed>;
  /** The URLs that this run has downloaded, and those that are still only on another host. */
  fetched: Set<string>;
  remote: Set<string>;
}

export interface Fetching {
  download?: Downloader;
  onFetched(): void;
}

interface Sources extends Fetching {
  old: OldAddresses;
  local?: { folder: Folder; find: FileFinder };
}

async function bytesOfDataUrl(address: string): Promise<Uint8Array> {
  const response = await fetch(address).catch(() => Promise.reject(new EnglishRefusal('Its data is damaged.')));
  return new Uint8Array(await response.arrayBuffer());
}

export function createImageImporter(blog: Blog, { old, local, download, onFetched }: Sources): ImageImporter {
  const inStoringQueue = pLimit(1);
  const inDownloadQueue = pLimit(DOWNLOADS_AT_ONCE);
  /** Also the failed ones, which are not tried again in this run. */
  const downloads = new Map<string, Promise<ImportedImage>>();
  const fetched = new Set<string>();
  const remote = new Set<string>();

  /** One at a time, so that two with the same bytes are stored once. */
  const store = (read: () => Promise<Uint8Array>, alt: string): Promise<ImportedImage> =>
    inStoringQueue(async () => {
      const bytes = await read();
      return importImage(blog, OPERATOR, { bytes, hash: sha256(bytes), alt: shorten(alt, LIMITS.alt - 1) });
    });

  async function fetchImage(url: string, alt: string): Promise<ImportedImage | undefined> {
    const known = await getFetchedImage(blog, OPERATOR, url);
    if (known || !download) return known;
    const downloadAndStore = async (): Promise<ImportedImage> => {
      const { bytes } = await download(url);
      const image = await store(async () => bytes, alt);
      await rememberFetchedImage(blog, OPERATOR, url, image);
      fetched.add(url);
      onFetched();
      return image;
    };
    if (!downloads.has(url)) downloads.set(url, inDownloadQueue(downloadAndStore));
    return downloads.get(url);
  }

  async function place(post: Post, address: string, alt: string): Promise<Placed> {
    if (address.startsWith('/') && classifyImage(address).kind === 'own') return {};
    const resolved = old.resolve(post, address);
    const url = resolved && old.isKnown(resolved) && /^https?:$/.test(resolved.protocol) ? resolved.href : undefined;
    const file = local?.find(post, address);
    const isRelative = !URL.canParse(address) && !address.startsWith('//');
    let problem = local && isRelative ? 'There is no such file in the folder.' : undefined;
    try {
      let image: ImportedImage | undefined;
      if (resolved?.protocol === 'data:') image = await store(() => bytesOfDataUrl(address), alt);
      else if (local && file)
        image = await store(
          () => local.folder.readBytes(file, MAX_IMAGE_BYTES / 2 ** 20),
          alt || posix.parse(file).name,
        );
      else if (url) image = await fetchImage(url, alt);
      if (image) return { address: imagePath(image.id), width: image.width };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
    }
    if (!url) return { problem: `was not taken in. ${problem ?? "The old site's address is not known: give --from."}` };
    remote.add(url);
    // A page on HTTPS can show no other, and browsers make the same change.
    const secure = url.replace(/^http:/, 'https:');
    if (problem) problem = `was not taken in. ${problem}`;
    else if (secure !== url) problem = 'is now asked for over HTTPS, which its host may not serve.';
    return { address: isRelative || !address.startsWith('https:') ? secure : undefined, problem };
  }

  return { place, fetched, remote };
}
