import type { Content } from '../articles/queries/revisions.ts';
import { findComments, findProtected } from '../markdown/protected.ts';
import { findMatches, type Matches } from './matches.ts';

/** What stands before the address of a link, an image or a definition, which a page doesn't show. A card shows its own. */
const BEFORE_HIDDEN_ADDRESS = /(?:(?<!@\[[a-z]{1,20})\]\(|\]:)\s*$/;

/** The body without its comments, its markup and its links' addresses, but with all its lines. */
function shownTextOf(body: string): string {
  const unshown = findProtected(body).filter(
    ({ start, kind }) =>
      kind === 'markup' || (kind === 'url' && BEFORE_HIDDEN_ADDRESS.test(body.slice(Math.max(0, start - 30), start))),
  );
  let [text, done] = ['', 0];
  for (const { start, end } of [...unshown, ...findComments(body)].sort((one, other) => one.start - other.start)) {
    if (end <= done) continue;
    const from = Math.max(done, start);
    const lineEnds = body.slice(from, end).replace(/[^\r\n]+/g, '');
    text += body.slice(done, from) + lineEnds;
    done = end;
  }
  return text + body.slice(done);
}

/** Readers search neither the slug nor what the page leaves out. */
export function findLiveMatches(content: Omit<Content, 'cover_image'>, words: string[]): Matches {
  return findMatches({ ...content, slug: '' }, words, shownTextOf(content.body));
}
