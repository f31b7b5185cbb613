// A link to a section of another article can be checked only when both have been converted.
import { unescape as unescapeUrl } from 'node:querystring';
import { quote } from '../../../base/text.ts';
import type { Anchor, Facts } from '../../markdown/facts.ts';
import { findDeadAnchor } from '../../markdown/heading-ids.ts';
import { paths } from '../../paths.ts';

export interface SectionLinks {
  add(source: string, slug: string, facts: Facts): void;
  warningsAbout(source: string): string[];
}

export function createSectionLinks(): SectionLinks {
  const headingsByPath = new Map<string, Anchor[]>();
  const linksBySource = new Map<string, string[]>();

  function isDead(link: string): boolean {
    const headings = headingsByPath.get(link.slice(0, link.indexOf('#')));
    return !!headings && !!findDeadAnchor([link.slice(link.indexOf('#'))], headings);
  }

  return {
    add(source, slug, { headings, links }) {
      headingsByPath.set(paths.article(slug), headings);
      linksBySource.set(
        source,
        links.filter((link) => /^\/articles\/[^#]+#/.test(link)),
      );
    },
    warningsAbout: (source) =>
      (linksBySource.get(source) ?? [])
        .filter(isDead)
        .map((link) => `The link ${quote(unescapeUrl(link))} leads to that article, but to none of its headings.`),
  };
}
