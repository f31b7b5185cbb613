import type { Generated } from 'kysely';
import type { Instant } from '../../base/time.ts';

/** A page, such as About, is in no list or feed. */
export type ArticleKind = 'article' | 'page';

export interface ArticleTables {
  articles: {
    id: Generated<number>;
    kind: Generated<ArticleKind>;
    /** An imported article may have only a name for its author, or not even that. */
    author_id: string | null;
    byline: string | null;
    newest_revision: number;
    live_revision: number | null;
    scheduled_revision: number | null;
    scheduled_at: Instant | null;
    /** When it first went live, unless that was imported or corrected. */
    published_at: Instant | null;
    /** When its title, summary or text last changed for readers. */
    live_at: Instant | null;
    trashed_at: Instant | null;
    /** Its entry in `live_grams`. */
    search_key: number | null;
    /** 1 once a person has corrected it. An import then leaves it alone. */
    date_corrected: Generated<0 | 1>;
    author_corrected: Generated<0 | 1>;
    /** Its date before the first correction, which the id of its feed entry goes on using. */
    original_published_at: Instant | null;
  };
  revisions: {
    article_id: number;
    number: number;
    title: string;
    slug: string;
    summary: string;
    /** A JSON array of names, in the author's order. */
    topics: string;
    cover_image: string | null;
    admin_id: string | null;
    token_id: number | null;
    created_at: Instant;
    body: string;
    /** A JSON array, with what was fetched for its link cards. */
    link_previews: Generated<string>;
    /** The revision that a fix, or the unfinished work that follows one, was made from. Others follow the one before. */
    based_on: number | null;
    /** On a fix of the live or scheduled text: the revision that it and any fixes before it started from. */
    fix_of: number | null;
  };
  /** The subjects, besides its own, of requests that have named an article. */
  article_subjects: { article_id: number; subject: string };
  revision_topics: { article_id: number; revision: number; slug: string; name: string };
  revision_images: { article_id: number; revision: number; image_id: string };
  /** Every slug that has been live, and the article that held it last. */
  slugs: { slug: string; article_id: number };
  /** Addresses of the site that the blog came from. */
  redirects: {
    id: Generated<number>;
    /** As `redirectKey` spells it. */
    address: string;
    /** Without one, it leads to the feed. */
    article_id: number | null;
    /** One that a person removed is kept, so that no import brings it back. */
    removed_at: Instant | null;
  };
  /** The file that an article came from, and the revision and status that importing it left. It outlives the article. */
  imports: {
    article_id: number;
    /** The same for all that came from one blog, wherever its folder has been. Empty where only the title is known. */
    old_blog: string;
    source: string;
    root: string;
    /** The post's id on the old site. */
    post_key: string | null;
    title: string;
    body_hash: string;
    date: Instant | null;
    revision: number;
    status: string;
  };
  idempotency_keys: { admin_id: string; key_hash: string; input_hash: string; article_id: number };
  preview_links: {
    id: Generated<number>;
    hash: string;
    article_id: number;
    revision: number;
    expires_at: Instant;
    /** Who made it. */
    admin_id: string | null;
  };
}
