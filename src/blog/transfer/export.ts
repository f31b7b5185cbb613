import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { OPERATOR } from '../../audit/actor.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { type Exported, everyArticle } from '../articles/export.ts';
import type { Blog } from '../blog.ts';
import { everyImage } from '../images/export.ts';
import { listFeedRedirects } from '../imports/redirects.ts';
import { imagePath } from '../markdown/images.ts';
import { replaceAddresses } from '../markdown/locating/addresses.ts';
import { paths } from '../paths.ts';
import { getSite } from '../settings/site.ts';
import { offload } from '../worker/pool.ts';
import { MANIFEST_FILE, type Manifest } from './manifest.ts';

/** By the image's path in the blog. */
type Images = Map<string, { file: string; sha256: string }>;
type Revision = Exported['revisions'][number];

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);

function previewsFileOf({ article_id, number }: Revision): string {
  return `link-previews/${String(article_id).padStart(5, '0')}.revision-${number}.json`;
}

/** In a file of their own, since they can be longer than front matter may be. */
async function writePreviews(folder: string, revision: Revision, images: Images): Promise<void> {
  if (!revision.link_previews.length) return;
  const previews = revision.link_previews.map((preview) => ({
    ...preview,
    image: images.get(preview.image ?? '') ?? null,
  }));
  const file = join(folder, previewsFileOf(revision));
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, `${JSON.stringify(previews, null, 2)}\n`);
}

/** `ringi` holds what only another Ringi needs. The other keys are those that generators know. */
async function markdownOf(revision: Revision, images: Images, fields: object, ringi: object): Promise<string> {
  const { title, slug, summary, topics, cover_image, body, number, imageIds, link_previews } = revision;
  const pictures = new Set(link_previews.map(({ image }) => image));
  // A card's picture is named in the file of previews.
  const isWritten = (path: string): boolean => !pictures.has(path) || path === cover_image || body.includes(path);
  const own = imageIds.map(imagePath).filter((path) => images.has(path) && isWritten(path));
  const files = new Map(own.map((path) => [path, images.get(path)?.file ?? path]));
  const matter = {
    title,
    slug,
    summary: summary || undefined,
    topics,
    cover_image: cover_image ? (files.get(cover_image) ?? cover_image) : undefined,
    ...fields,
    ringi: {
      revision: number,
      ...ringi,
      link_previews: link_previews.length ? `../${previewsFileOf(revision)}` : undefined,
      images: unlessEmpty(own.map((path) => images.get(path))),
    },
  };
  const text = own.length ? replaceAddresses(body, await offload('findPlaces', body), files) : body;
  // Quoted, so that no other YAML reader takes a title for a number or a date.
  return `---\n${stringify(matter, { lineWidth: 0, defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' })}---\n${text}`;
}

async function writeArticle(
  folder: string,
  { article, revisions, addresses }: Exported,
  images: Images,
  hosts: string[],
): Promise<void> {
  const [main, ...others] = revisions as [Revision, ...Revision[]];
  const { kind, status, published_at, scheduled_at, scheduled_revision } = article;
  const isPublic = status === 'published' || status === 'scheduled';
  // Padded, so that they come in again in the same order.
  const stem = `${String(article.id).padStart(5, '0')}-${main.slug}`;
  const mainFile = `${isPublic ? 'articles' : status === 'trashed' ? 'trash' : 'drafts'}/${stem}.md`;
  const fileOf = ({ number }: Revision): string => `drafts/${stem}.revision-${number}.md`;
  const oldSlugs = addresses.slugs.filter((slug) => slug !== main.slug);
  const fields = {
    author: article.author_name || undefined,
    date: (status === 'scheduled' ? scheduled_at : published_at) ?? undefined,
    updated: article.live_at ?? undefined,
    published: isPublic,
    draft: !isPublic,
    aliases: unlessEmpty([...oldSlugs.map((slug) => paths.live({ kind, slug })), ...addresses.paths]),
  };
  const ringi = {
    kind: kind === 'page' ? kind : undefined,
    trashed: status === 'trashed' || undefined,
    published_at: (status === 'scheduled' && published_at) || undefined,
    image_hosts: unlessEmpty(hosts.filter((host) => revisions.some(({ remoteHosts }) => remoteHosts.includes(host)))),
    others: unlessEmpty(
      others.map((other) => ({
        file: `../${fileOf(other)}`,
        revision: other.number,
        scheduled_at: other.number === scheduled_revision ? scheduled_at : undefined,
      })),
    ),
  };
  for (const revision of revisions) await writePreviews(folder, revision, images);
  for (const other of others) {
    await writeFile(
      join(folder, fileOf(other)),
      await markdownOf(other, images, { published: false, draft: true }, { part_of: `../${mainFile}` }),
    );
  }
  await writeFile(join(folder, mainFile), await markdownOf(main, images, fields, ringi));
}

export async function exportBlog(blog: Blog, folder: string): Promise<{ articles: number; images: number }> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if ((await readdir(folder)).some((name) => !name.startsWith('.')))
    throw new EnglishRefusal(`${folder} is not empty. Name a new folder.`, 'conflict');
  for (const name of ['articles', 'drafts', 'trash', 'images']) await mkdir(join(folder, name), { mode: 0o700 });

  const images: Images = new Map();
  const manifest: Manifest = { images: [], feed_aliases: await listFeedRedirects(blog, OPERATOR) };
  for await (const { id, alt, isLinkPicture, media_type, data } of everyImage(blog, OPERATOR)) {
    const file = `images/${id}.${media_type.replace('image/', '')}`;
    await writeFile(join(folder, file), data);
    const hash = sha256(data);
    images.set(imagePath(id), { file: `../${file}`, sha256: hash });
    manifest.images.push({ file, sha256: hash, alt, is_link_picture: isLinkPicture || undefined });
  }
  await writeFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  const { imageHosts } = await getSite(blog, OPERATOR);
  let articles = 0;
  for await (const exported of everyArticle(blog, OPERATOR)) {
    await writeArticle(folder, exported, images, imageHosts);
    articles++;
  }
  return { articles, images: images.size };
}
