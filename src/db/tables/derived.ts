import type { Instant } from '../../base/time.ts';

interface GramIndex {
  rowid: number;
  grams: string | number[];
}

/** What is made from revisions and images, and can be made again. Texts are compressed by `pack`. */
export interface DerivedTables {
  search_texts: { article_id: number; folded: Uint8Array };
  search_grams: GramIndex;
  live_grams: GramIndex;
  /** How many listed articles have a topic, for each spelling of it. */
  live_topics: { slug: string; name: string; count: number };
  /** How many listed articles have an account and a byline, and which of them was published last. */
  live_credits: {
    author_id: string | null;
    byline: string | null;
    count: number;
    latest_at: Instant;
    latest_id: number;
  };
  /** A row is a chunk of a WebP of `byte_count` bytes. A count of 0 says that the original serves for this width. */
  image_variants: { image_id: string; width: number; number: number; byte_count: number; data: Uint8Array };
  /** Of live and scheduled revisions alone. */
  renderings: {
    article_id: number;
    revision: number;
    version: number;
    lead: string;
    folded_heading: string;
    /** The lines of `text`, then the other fields. */
    folded: Uint8Array;
    text: Uint8Array;
    /** A JSON object of all that a page needs. Together, the HTML and the Markdown compress to little more than one. */
    output: Uint8Array;
  };
}
