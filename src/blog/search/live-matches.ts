import type { Content } from '../articles/queries/revisions.ts';
import { findComments, findProtected } from '../markdown/locating/protected.ts';
import { createParser } from '../markdown/parsing/parser.ts';
import { findMatches, type Matches } from './matches.ts';

const { unescapeAll } = createParser().utils;

/** The markup before the address of a link, an image or a definition, which a page doesn't show. A card shows its own. */
const BEFORE_HIDDEN_ADDRESS = /(?:(?<!@\[[a-z]{1,20})\]\(|\]:)\s{0,100}$/;

interface Replaced {
  start: number;
  end: number;
  shown: string;
}

function* unshownParts(body: string): Generator<Replaced> {
  let markup = { end: 0, text: '' };
  for (const { start, end, kind } of findProtected(body)) {
    const text = body.slice(start, end);
    if (kind === 'markup') {
      markup = { end, text };
      const entities = text.match(/&#?\w{1,32};/g) ?? [];
      yield { start, end, shown: unescapeAll(entities.join('')).replace(/[\r\n]/g, ' ') };
    }
    const followsMarkup = kind === 'url' && !body.slice(markup.end, start).trim();
    if (followsMarkup && BEFORE_HIDDEN_ADDRESS.test(markup.text.slice(-200))) yield { start, end, shown: '' };
  }
}

/** The body without its comments, its markup and its links' addresses, but with all its lines. */
function shownTextOf(body: string): string {
  const comments = findComments(body).map(({ start, end }) => ({ start, end, shown: '' }));
  const parts = [...comments, ...unshownParts(body)].sort((one, other) => one.start - other.start);
  let [text, done] = ['', 0];
  for (const { start, end, shown } of parts) {
    if (end <= done) continue;
    const from = Math.max(done, start);
    text += body.slice(done, from) + shown + body.slice(from, end).replace(/[^\r\n]+/g, '');
    done = end;
  }
  return text + body.slice(done);
}

/** Readers search neither the slug nor what the page leaves out. */
export function findLiveMatches(content: Omit<Content, 'cover_image'>, words: string[]): Matches {
  return findMatches({ ...content, slug: '' }, words, shownTextOf(content.body));
}
