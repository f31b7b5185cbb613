// What the importer knows of a folder or an export file, whichever program wrote it.
import type { Instant } from '../../base/time.ts';
import type { ArticleKind } from '../articles/articles.ts';
import type { Markup, SiteGenerator } from '../conversion/markup.ts';
import type { Fields } from './front-matter.ts';

/** Its texts are as the old site had them. The importer fits them to the blog's limits. */
export interface Post {
  /** Names it in the report: a path in the folder, or an export's file name, `#` and the post's id there. */
  source: string;
  /** Its id on the old site: `zenn:SLUG`, `qiita:ID`, or one that is unique within its export. Unlike `source`, it survives a new file name. */
  key?: string;
  /** Without one, an article. */
  kind?: ArticleKind;
  title: string;
  slug: string;
  summary: string;
  topics: string[];
  cover?: string;
  author?: string;
  body: string;
  linesBeforeBody: number;
  markup: Markup;
  date?: Instant;
  /** The file states none, so `date` is that of an update or a commit. The post may be older. */
  isDateInferred?: boolean;
  updated?: Instant;
  /** Completes "It is a draft, because …". Without one, the post was public, or will be at its date. */
  whyDraft?: string;
  /** Where the old site served it, as a whole URL or a path from the host's root. Relative links start here. */
  address?: string;
  /** Other addresses that led to it. */
  aliases: string[];
  warnings: string[];
  /** The `ringi` key of a file that `ringi export` wrote. */
  exported?: Fields;
}

export interface Skipped {
  source: string;
  reason: string;
  /** It should have been an article, and is not. */
  failed: boolean;
}

export interface OldBlog {
  generator: SiteGenerator;
  /** Its front page, from `--from` or its own settings. It ends in `/`. */
  url?: string;
  /** The paths of its feeds. */
  feeds: string[];
  /** For the report: sentences about the import as a whole. */
  notes: string[];
  /** Why it can't be told of any post whether it was public. Each then has this as its `whyDraft`. */
  doubt?: string;
  /** The folders from whose top the site served files, each empty or ending in `/`. An export file has none. */
  staticFolders: string[];
  /** Reads it anew on each call, in the same order, and holds one body at a time. */
  entries(): AsyncIterable<Post | Skipped>;
}

export interface ReadOptions {
  /** For dates that name none, unless the old site has its own. */
  timeZone: string;
  /** The old site's address, if the operator gave it. It ends in `/`. */
  from?: string;
}
