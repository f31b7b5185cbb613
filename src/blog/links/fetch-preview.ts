import { z } from 'zod';
import type { Operator, Person } from '../../audit/actor.ts';
import { READER } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { type Message, message } from '../../base/message.ts';
import { orRefusal, Refusal } from '../../base/refusal.ts';
import { cleanPreview, type LinkPreview } from '../articles/link-previews.ts';
import type { Blog } from '../blog.ts';
import { findOrigins } from '../images/host-queries.ts';
import { copyImage } from '../images/import.ts';
import { LIMITS } from '../limits.ts';
import { imagePath } from '../markdown/images.ts';
import { oEmbedUrlOf, playerOf } from '../markdown/players.ts';
import { readLiveArticle } from '../publishing/live/live-articles.ts';
import { renderingOf } from '../rendering/renderings.ts';
import { findSite } from '../settings/queries.ts';
import { offload } from '../worker/pool.ts';
import type { Downloader } from './download.ts';
import type { PageHead } from './page-head.ts';

const OPTIONAL_TEXT = z.string().catch('');
const OEMBED = z.object({
  title: z.string().min(1),
  author_name: OPTIONAL_TEXT,
  provider_name: OPTIONAL_TEXT,
  thumbnail_url: OPTIONAL_TEXT,
  html: OPTIONAL_TEXT,
});

/** `image` is the picture's whole URL on the other site. */
type Description = PageHead & { player?: string; problem?: Message };

export interface FetchedPreview {
  preview: LinkPreview;
  /** Why a part of it is missing. */
  problem?: Message;
}

function wholeUrl(written: string, base: string): string {
  if (!written || written.length > LIMITS.url) return '';
  return URL.parse(written, base)?.href ?? '';
}

/** From the database, since a server often can't reach itself at its public address. */
async function describeOwnArticle(blog: Blog, { origin, pathname }: URL): Promise<Description | undefined> {
  const slug = /^\/(?:articles|pages)\/([^/.]+)\/?$/.exec(pathname)?.[1];
  if (!slug || !(await findOrigins(blog)).includes(origin)) return undefined;
  const article = await readLiveArticle(blog, READER, slug);
  if (!article) throw new Refusal('link.not_live', {}, 'not_found');
  const description = article.summary || (await renderingOf(blog, article.id, article.revision)).lead;
  // Without its cover, which the card would keep public after the article was taken down.
  return { title: article.title, description, site_name: (await findSite(blog)).name, image: '' };
}

async function describePage(download: Downloader, url: string): Promise<Description> {
  const page = await download(url, 'page');
  if (page.type && !/^(text\/html|application\/xhtml)/i.test(page.type)) throw new Refusal('link.not_a_page', {});
  const head = await offload('readPageHead', page.bytes, page.type);
  return { ...head, image: wholeUrl(head.image, page.url) };
}

async function askService(download: Downloader, oEmbedUrl: string): Promise<Description> {
  const { bytes } = await download(oEmbedUrl, 'data');
  try {
    const answer = OEMBED.parse(JSON.parse(new TextDecoder().decode(bytes)));
    const frame = /\ssrc="([^"]{1,2000})"/.exec(answer.html)?.[1];
    return {
      title: answer.title,
      description: answer.author_name,
      site_name: answer.provider_name,
      image: wholeUrl(answer.thumbnail_url, oEmbedUrl),
      player: wholeUrl(frame ?? '', oEmbedUrl),
    };
  } catch {
    throw new Refusal('download.failed', { host: new URL(oEmbedUrl).host, code: 'oEmbed' }, 'upstream');
  }
}

async function describe(download: Downloader, url: string): Promise<Description> {
  const oEmbedUrl = oEmbedUrlOf(url);
  if (!oEmbedUrl) return describePage(download, url);
  // The page of a video that is gone still has a title, so only the service is believed.
  if (playerOf(url)) return { ...(await askService(download, oEmbedUrl)), player: undefined };
  const answer = await orRefusal(() => askService(download, oEmbedUrl));
  if (answer instanceof Refusal)
    return { ...(await describePage(download, url)), problem: message('link.no_player', { reason: answer.reason }) };
  const page = answer.image ? undefined : await orRefusal(() => describePage(download, url));
  return page && !(page instanceof Refusal) ? { ...answer, image: page.image } : answer;
}

/** Stores only the picture, which is private until a live revision has the preview. */
export async function fetchPreview(
  blog: Blog,
  actor: Person | Operator,
  download: Downloader,
  url: string,
): Promise<FetchedPreview> {
  authorize(actor, actor.kind === 'operator' ? 'data.transfer' : 'articles.edit_by_hand');
  const found = (await describeOwnArticle(blog, new URL(url))) ?? (await describe(download, url));
  const preview = cleanPreview({ ...found, url, image: null, player: found.player ?? null });
  if (!preview.title) throw new Refusal('link.no_title', {});
  if (!found.image) return { preview, problem: found.problem };
  const picture = await orRefusal(() =>
    download(found.image).then(({ bytes }) => copyImage(blog, actor, bytes, preview.title, { isLinkPicture: true })),
  );
  if (picture instanceof Refusal) return { preview, problem: message('link.no_picture', { reason: picture.reason }) };
  return { preview: { ...preview, image: imagePath(picture.id) }, problem: found.problem };
}
