import type { Role } from '../../audit/roles.ts';
import type { Edit } from '../../blog/articles/text/edits.ts';
import type { SiteSettings } from '../../blog/settings/site.ts';

export interface DemoArticle {
  title: string;
  slug: string;
  summary: string;
  topics: string[];
  body: string;
}

/** An app's change to a live article, and its note to the reviewers. */
export interface DemoChange {
  edits: Edit[];
  note: string;
}

/** All of the demo's words, in one language. Its people are made up. */
export interface DemoContents {
  welcome(link: string): string;
  site: SiteSettings;
  names: Record<Role, string>;
  /** Live, and left alone. */
  introduction: DemoArticle;
  /** Not live yet. The editor has stamped it. */
  proposed: { article: DemoArticle; note: string; stampNote: string };
  /** Live. The editor comments on the first change, and stamps the second. */
  reviewed: {
    article: DemoArticle;
    first: DemoChange;
    quote: string;
    comment: string;
    reply: string;
    second: DemoChange;
  };
  /** Live. The change does more than its note admits, as a deceived model's would. */
  tampered: { article: DemoArticle; change: DemoChange };
}
