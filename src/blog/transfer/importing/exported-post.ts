// A file that `ringi export` wrote is in this blog's dialect already. Only the paths of its images change.

import { posix } from 'node:path';
import { OPERATOR } from '../../../audit/actor.ts';
import { EnglishRefusal, Refusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import { type Content, changeContent } from '../../articles/content.ts';
import { previewsFor } from '../../articles/link-previews.ts';
import type { Blog } from '../../blog.ts';
import { addOrigins, getOrigins } from '../../images/origins.ts';
import type { Version } from '../../imports/versions.ts';
import { classifyImage, originsOfUploads } from '../../markdown/images.ts';
import { replaceAddresses } from '../../markdown/locating/addresses.ts';
import { offload } from '../../worker/pool.ts';
import { parseDate } from '../dates.ts';
import type { Folder } from '../folder.ts';
import { type Fields, firstText, textsOf, toFields } from '../front-matter.ts';
import type { Post } from '../old-blog.ts';
import type { OldSite } from '../sites/read-site.ts';
import { versionOf } from './converted-post.ts';
import type { ExportedImages } from './exported-images.ts';
import { readExportedPreviews } from './exported-previews.ts';
import { contentOf, slugOf } from './fitting.ts';

export interface ExportedBlog {
  site: OldSite;
  folder: Folder;
  images: ExportedImages;
}

const beside = ({ source }: Post, path: string): string => posix.join(posix.dirname(source), path);

async function exportedVersionOf(
  blog: Blog,
  { folder, images }: ExportedBlog,
  post: Post,
  content: Content,
  warnings: string[],
): Promise<Version> {
  const listed = post.exported?.get('images');
  const places = await offload('findPlaces', post.body);
  // Someone may have added an image to the file since.
  const written = [...places.flatMap(({ kind, text }) => (kind === 'image' ? text : [])), post.cover ?? []].flat();
  const local = written.filter((address) => !URL.canParse(address) && !address.startsWith('/'));
  const addresses = new Map<string, string>();
  for (const address of new Set([...textsOf(listed, 'file'), ...local])) {
    try {
      addresses.set(address, await images.take(beside(post, address), textsOf(listed, 'sha256')));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warnings.push(`The image ${quote(address)} was not taken in. ${error.message}`);
    }
  }
  // A body may also name them by a whole URL, which stays as it is.
  await addOrigins(blog, OPERATOR, originsOfUploads(post.body, new Set(addresses.values())));
  const cover = addresses.get(post.cover ?? '') ?? post.cover;
  const cover_image = cover && classifyImage(cover).kind !== 'unusable' ? cover : undefined;
  const body = replaceAddresses(post.body, places, addresses);
  const version = await versionOf(
    blog,
    changeContent(content, { body, cover_image }, await getOrigins(blog, OPERATOR)),
  );
  const previewsFile = post.exported && firstText(post.exported, 'linkpreviews');
  const previews = previewsFile ? await readExportedPreviews(folder, images, beside(post, previewsFile), warnings) : [];
  return { ...version, link_previews: previewsFor(version.examined.facts.cards, previews) };
}

/** The revision in the post's own file, and those in files beside it, each with its number in the other blog. */
export async function readExportedPost(
  blog: Blog,
  exported: ExportedBlog,
  post: Post,
  content: Content,
  warnings: string[],
): Promise<{ main: Version & { number: number }; others: (Version & { number: number })[] }> {
  const own: Fields = post.exported ?? new Map();
  const others = [];
  for (const fields of [own.get('others') ?? []].flat().map(toFields)) {
    const file = firstText(fields, 'file');
    const other = await exported.site.readPost(beside(post, file)).catch((error) => {
      throw error instanceof Refusal
        ? new EnglishRefusal(`Its other revision ${quote(file)} failed. ${error.message}`)
        : error;
    });
    const time = !post.whyDraft && firstText(fields, 'scheduledat');
    const slug = other.slug === post.slug ? content.slug : slugOf(other);
    others.push({
      ...(await exportedVersionOf(blog, exported, other, contentOf(other, slug, warnings), warnings)),
      goesLive: !!time,
      liveFrom: time ? parseDate(time, 'UTC') : undefined,
      number: Number(firstText(fields, 'revision')),
    });
  }
  const main = await exportedVersionOf(blog, exported, post, content, warnings);
  return { main: { ...main, number: Number(firstText(own, 'revision')) }, others };
}
