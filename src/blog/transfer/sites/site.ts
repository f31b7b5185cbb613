import type { Markup } from '../../conversion/markup.ts';
import type { Fields, SourceFile } from '../front-matter.ts';
import type { OldBlog, Post } from '../old-blog.ts';

/** What only its generator can tell of a post. The rest comes from the front matter, in the same way for all. */
export interface PostDetails
  extends Pick<Post, 'key' | 'date' | 'isDateInferred' | 'updated' | 'whyDraft' | 'address' | 'aliases'> {
  /** The front matter, with what the site's settings add to it. */
  fields: Fields;
  /** The file's part in the post's address, which serves as its title and slug if it has none. */
  name: string;
  markup: Omit<Markup, 'generator'>;
}

/** A folder as one generator sees it. Paths are those of the imported folder. */
export interface Site extends Omit<OldBlog, 'entries'> {
  /** The files that the generator takes for content although they are not Markdown. */
  otherFiles?: string[];
  /** Names by key, where the front matter refers to a list. */
  authors?: Map<string, string>;
  whySkipped(path: string): string | undefined;
  describe(path: string, file: SourceFile): PostDetails | Promise<PostDetails>;
}
