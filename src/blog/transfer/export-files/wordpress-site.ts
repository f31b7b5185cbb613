// What posts refer to may come after them in the file, so it is gathered first.
import type { Attachment } from '../../conversion/markup.ts';
import { detached, plainText } from './text.ts';
import { type ChannelRecord, fieldOf, metaOf, readRecords } from './wordpress-records.ts';

export interface Upload extends Attachment {
  order: number;
}

export interface WordPressSite {
  /** Its front page as the file names it. It ends in `/`. */
  home?: string;
  /** Display names by login. */
  authors: Map<string, string>;
  uploads: Map<string, Upload>;
  imagesByPost: Map<string, Upload[]>;
  reusableBlocks: Map<string, string>;
  countsByType: Map<string, number>;
  comments: number;
}

/** In characters, for all of them together. */
const MAX_REUSABLE_BLOCKS = 10_000_000;
const MAX_CAPTION = 2000;
const IMAGE = /\.(?:png|jpe?g|gif|webp|avif|svg|bmp)(?:\?|$)/i;

/** WordPress saves an empty post whenever its editor opens. */
export function typeOf(item: ChannelRecord): string {
  return fieldOf(item, 'wp:status') === 'auto-draft' ? 'auto-draft' : fieldOf(item, 'wp:post_type') || 'post';
}

function addUpload({ uploads, imagesByPost }: WordPressSite, item: ChannelRecord): void {
  const upload = detached({
    id: fieldOf(item, 'wp:post_id'),
    url: fieldOf(item, 'wp:attachment_url') || fieldOf(item, 'guid'),
    alt: (metaOf(item, '_wp_attachment_image_alt')[0] ?? '').slice(0, MAX_CAPTION),
    caption: fieldOf(item, 'excerpt:encoded').slice(0, MAX_CAPTION),
    order: Number(fieldOf(item, 'wp:menu_order')) || 0,
  });
  uploads.set(upload.id, upload);
  const post = detached(fieldOf(item, 'wp:post_parent'));
  if (!imagesByPost.has(post)) imagesByPost.set(post, []);
  if (IMAGE.test(upload.url)) imagesByPost.get(post)?.push(upload);
}

export async function readWordPressSite(path: string): Promise<WordPressSite> {
  const site: WordPressSite = {
    authors: new Map(),
    uploads: new Map(),
    imagesByPost: new Map(),
    reusableBlocks: new Map(),
    countsByType: new Map(),
    comments: 0,
  };
  let room = MAX_REUSABLE_BLOCKS;
  for await (const record of readRecords(path)) {
    if (record.name === 'link' || record.name === 'wp:base_blog_url') {
      const home = record.text.trim().replace(/\/?$/, '/');
      if (/^https?:/.test(home) && URL.canParse(home)) site.home = detached(home);
    } else if (record.name === 'wp:author' || record.name === 'wp:wp_author') {
      const name = plainText(fieldOf(record, 'wp:author_display_name'));
      site.authors.set(detached(fieldOf(record, 'wp:author_login')), detached(name));
    } else if (record.name === 'item') {
      const type = detached(typeOf(record));
      site.countsByType.set(type, (site.countsByType.get(type) ?? 0) + 1);
      site.comments += record.comments;
      if (type === 'attachment') addUpload(site, record);
      const isShown = fieldOf(record, 'wp:status') === 'publish' && !fieldOf(record, 'wp:post_password');
      const html = fieldOf(record, 'content:encoded');
      if (type !== 'wp_block' || !isShown || html.length > room) continue;
      site.reusableBlocks.set(detached(fieldOf(record, 'wp:post_id')), detached(html));
      room -= html.length;
    }
  }
  return site;
}
