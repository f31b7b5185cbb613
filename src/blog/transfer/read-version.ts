import { posix } from 'node:path';
import { OPERATOR } from '../../audit/actor.ts';
import { EnglishRefusal, Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { counted, oneLine, quote } from '../../base/text.ts';
import { type Content, changeContent, EMPTY_CONTENT } from '../articles/content.ts';
import type { Blog } from '../blog.ts';
import { importImage } from '../images/import.ts';
import { addOrigins, getOrigins } from '../images/origins.ts';
import { MAX_IMAGE_BYTES } from '../images/uploads.ts';
import { replaceAddresses } from '../markdown/addresses.ts';
import { classifyImage, imagePath, originsOfUploads } from '../markdown/images.ts';
import { offload } from '../worker/pool.ts';
import type { Folder } from './folder.ts';
import { type Fields, type SourceFile, textsOf, toFields } from './front-matter.ts';
import { findLocalFile } from './local-images.ts';
import type { Layout } from './sites/layouts.ts';
import { coverOf, slugOf, summaryOf, titleOf, topicsOf } from './sites/metadata.ts';

const MAX_PLACES = 100;
/** Encoding again can have made an upload larger than it was. */
const MAX_EXPORTED_IMAGE_MB = 200;

export interface Source {
  folder: Folder;
  layout: Layout;
  blog: Blog;
}

async function takeFile({ folder, blog }: Source, file: string, ownHashes: string[]): Promise<string> {
  const { name } = posix.parse(file);
  const isExported = /^img_[0-9a-f]{32}$/.test(name) && ownHashes.length > 0;
  const bytes = await folder.readBytes(file, isExported ? MAX_EXPORTED_IMAGE_MB : MAX_IMAGE_BYTES / 2 ** 20);
  const hash = sha256(bytes);
  const { id } = await importImage(blog, OPERATOR, {
    bytes,
    hash,
    alt: name,
    exportedId: isExported && ownHashes.includes(hash) ? name : undefined,
  });
  return imagePath(id);
}

/** One file as one revision, with its images taken in. */
export async function readVersion(
  source: Source,
  path: string,
  file: SourceFile,
  warnings: string[],
): Promise<Content> {
  const { folder, layout, blog } = source;
  const fields: Fields = file.fields ?? new Map();
  const content = changeContent(EMPTY_CONTENT, {
    title: titleOf(fields, file.body, path),
    slug: slugOf(fields, path, layout),
    summary: summaryOf(fields, warnings),
    topics: topicsOf(fields, layout, warnings),
    body: file.body,
  });

  const exported = toFields(fields.get('ringi')).get('images');
  const ownHashes = textsOf(exported, 'sha256');
  const addresses = new Map<string, string>();
  async function take(address: string, where: string): Promise<void> {
    if (addresses.has(address) || classifyImage(address).kind === 'own') return;
    try {
      const found = findLocalFile(folder, layout, path, address);
      if (!found) throw new EnglishRefusal('There is no such file in the folder.');
      addresses.set(address, await takeFile(source, found, ownHashes));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warnings.push(`${where}: the image ${quote(address)} was not taken in. ${error.message}`);
    }
  }

  // A body may also name these by a whole URL, which stays as it is.
  for (const address of textsOf(exported, 'file')) await take(address, 'Front matter');
  await addOrigins(blog, OPERATOR, originsOfUploads(file.body, new Set(addresses.values())));
  const places = await offload('survey', file.body);
  const lineOf = ({ line }: { line: number }): string => `Line ${line + file.linesBeforeBody}`;
  for (const place of places) if (place.kind === 'image') await take(place.text, lineOf(place));

  const notes = places.flatMap((place) => {
    if (place.kind === 'markup') return `${lineOf(place)}: ${quote(oneLine(place.text))} shows as text.`;
    const isDead =
      place.kind === 'link' && /\{\{|\.mdx?(#|$)/.test(place.text) && !/^\/articles\/[^/]+$/.test(place.text);
    return isDead && !addresses.has(place.text)
      ? `${lineOf(place)}: the link ${quote(place.text)} leads to no page.`
      : [];
  });
  warnings.push(
    ...notes.slice(0, MAX_PLACES),
    ...(notes.length > MAX_PLACES ? [`And ${counted(notes.length - MAX_PLACES, 'more such place')}.`] : []),
  );

  const cover = coverOf(fields);
  const isLocalCover = cover && classifyImage(cover).kind === 'unusable';
  if (isLocalCover) await take(cover, 'Front matter');
  const body = replaceAddresses(file.body, places, addresses);
  const cover_image = isLocalCover ? addresses.get(cover) : cover;
  return changeContent(content, { body, cover_image }, await getOrigins(blog, OPERATOR));
}
