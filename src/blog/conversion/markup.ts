export type Generator =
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
  generator: Generator;
  language: 'markdown' | 'mdx' | 'html';
  /** Whether a single line break showed as one. Not known for a plain folder. */
  breaksLines?: boolean;
  /** What a body's Liquid or shortcodes can read: the settings and the front matter, with their keys as written. */
  variables?: { site: object; page: object };
  /** The site's own snippets: Jekyll's includes by their path in `_includes/`, or Hugo's shortcodes by name. */
  templates?: Record<string, string>;
}

/** Something that could not be carried over whole. */
export interface Loss {
  /** A piece of the body as it was written, by which its line is found. */
  sample: string;
  /** The rest of a sentence that starts with the sample, such as "was left out." */
  outcome: string;
}

export interface Converted {
  /** In this blog's dialect. Links and images still have the addresses that they had on the old site. */
  text: string;
  losses: Loss[];
}
