// A link to another post can be checked only when both have had their turn.
import { unescape as decodePercents } from 'node:querystring';
import { quote } from '../../../base/text.ts';
import type { Anchor, Facts } from '../../markdown/facts.ts';
import { findDeadAnchor } from '../../markdown/passes/heading-ids.ts';
import { type Addressed, paths } from '../../paths.ts';

export interface LinkChecks {
  add(source: string, article: Addressed, facts: Facts): void;
  addFailed(article: Addressed): void;
  warningsAbout(source: string): string[];
}

export function createLinkChecks(): LinkChecks {
  const headingsByPath = new Map<string, Anchor[]>();
  const linksBySource = new Map<string, string[]>();
  const failed = new Set<string>();

  function whyDead(link: string): string | undefined {
    const [path = '', fragment = ''] = link.split(/(?=#)/);
    if (failed.has(path)) return 'leads to a post that failed';
    const headings = headingsByPath.get(path);
    return headings && findDeadAnchor([fragment], headings) && 'leads to that article, but to none of its headings';
  }

  return {
    add(source, article, { headings, links }) {
      headingsByPath.set(paths.live(article), headings);
      linksBySource.set(
        source,
        links.filter((link) => /^\/(articles|pages)\//.test(link)),
      );
    },
    addFailed: (article) => failed.add(paths.live(article)),
    warningsAbout: (source) =>
      (linksBySource.get(source) ?? []).flatMap((link) => {
        const why = whyDead(link);
        return why ? `The link ${quote(decodePercents(link))} ${why}.` : [];
      }),
  };
}
