interface GramIndex {
  rowid: number;
  grams: string | number[];
}

/** What is made from revisions, and can be made again. */
export interface DerivedTables {
  search_texts: { article_id: number; text: string };
  search_grams: GramIndex;
  live_grams: GramIndex;
  /** Made from revisions, and made again when missing. `folded` has the lines of `text`, then the other fields. */
  renderings: {
    article_id: number;
    revision: number;
    version: number;
    lead: string;
    folded_heading: string;
    /** A JSON object. */
    facts: string;
    folded: string;
    text: string;
    markdown: string;
    html: string;
  };
}
