export type SiteGenerator =
  | 'Zenn'
  | 'Qiita'
  | 'Jekyll'
  | 'Hugo'
  | 'Astro'
  | 'Docusaurus'
  | 'Markdown'
  | 'Hatena Blog'
  | 'Movable Type'
  | 'WordPress';

/** How the old site read a body. Plain data, since it goes to a worker thread. */
export interface Markup {
  generator: SiteGenerator;
  language: 'markdown' | 'mdx' | 'html';
  /** Whether a single line break showed as one. Not known for a plain folder. */
  breaksLines?: boolean;
  /** What a body's Liquid or shortcodes can read: the settings and the front matter, with their keys as written. */
  variables?: { site: object; page: object };
  /** The site's own snippets: Jekyll's includes by their path in `_includes/`, or Hugo's shortcodes by name. */
  templates?: Record<string, string>;
  /** What a WordPress post shows but keeps outside its body. */
  wordPress?: WordPressParts;
}

export interface Attachment {
  id: string;
  url: string;
  alt: string;
  /** In HTML. */
  caption: string;
}

export interface WordPressParts {
  /** Those that its galleries name by id. */
  named: Attachment[];
  /** Those that were uploaded to it, in order, which a gallery shows if it names none. */
  attached: Attachment[];
  /** Each note's HTML, by the id that its mark links to. */
  footnotes: [id: string, html: string][];
  /** The HTML of the reusable blocks that it names. */
  blocks: [id: string, html: string][];
}

/** Something that could not be carried over whole. */
export interface Loss {
  /** A piece of the body as it was written, by which its line is found. */
  sample: string;
  /** The rest of a sentence that starts with the sample, such as "was left out." */
  outcome: string;
}

/** A tag may be long, and its start is enough to find it by. */
export function lossOfTag(tag: string, outcome: string): Loss {
  const [firstLine = ''] = tag.split('\n', 1);
  return { sample: firstLine.slice(0, 200).toWellFormed(), outcome };
}

export interface Converted {
  /** In this blog's dialect. Links and images still have the addresses that they had on the old site. */
  text: string;
  losses: Loss[];
}
