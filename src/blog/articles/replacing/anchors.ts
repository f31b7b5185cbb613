// A heading's anchor is made from its text, so changing the text breaks the links to it.
import { unescape as percentDecode } from 'node:querystring';
import type { Anchor } from '../../markdown/facts.ts';
import { findProtected } from '../../markdown/locating/protected.ts';
import { separateComments } from '../../markdown/parsing/comments.ts';
import { dialect } from '../../markdown/parsing/dialect.ts';
import { normalized } from '../../markdown/parsing/parser.ts';
import { anchorHeadings } from '../../markdown/passes/heading-ids.ts';
import { slugInPath } from '../../paths.ts';
import { lineAt, lineStartsOf } from '../text/lines.ts';

const OWN_ORIGIN = 'https://own.invalid';

export interface MovedAnchor {
  /** The id and the aliases that lead nowhere now. */
  lost: string[];
  /** The heading's id now, unless headings have come or gone. */
  now: string | undefined;
}

export interface LinkTarget {
  /** Whether the body is that article's own. */
  isSelf: boolean;
  slugs: string[];
  origins: string[];
  anchors: MovedAnchor[];
}

export interface BrokenLink {
  line: number;
  link: string;
  new_anchor: string | undefined;
}

function anchorsOf(body: string): Anchor[] {
  return anchorHeadings(dialect.parse(separateComments(normalized(body)).text, {}));
}

export function movedAnchors(before: string, after: string): MovedAnchor[] {
  const [earlier, later] = [anchorsOf(before), anchorsOf(after)];
  const kept = new Set(later.flatMap(({ id, aliases }) => [id, ...aliases]));
  return earlier.flatMap(({ id, aliases }, index) => {
    const lost = [id, ...aliases].filter((name) => !kept.has(name));
    return lost.length ? { lost, now: earlier.length === later.length ? later[index]?.id : undefined } : [];
  });
}

function leadsTo(path: string, { isSelf, slugs, origins }: LinkTarget): boolean {
  if (!path) return isSelf;
  const url = URL.parse(path, `${OWN_ORIGIN}/articles/`);
  const slug = slugInPath(url?.pathname ?? '') ?? '';
  return [OWN_ORIGIN, ...origins].includes(url?.origin ?? '') && slugs.includes(slug);
}

/** The links in a body to anchors that an article has lost. */
export function findBrokenLinks(body: string, target: LinkTarget): BrokenLink[] {
  const lineStarts = lineStartsOf(body);
  const moved = new Map(target.anchors.flatMap((anchor) => anchor.lost.map((name) => [name, anchor])));
  return findProtected(body).flatMap(({ start, end, kind }) => {
    const link = kind === 'url' ? body.slice(start, end).replace(/^<|>$/g, '') : '';
    const [, path = '', fragment = ''] = /^([^#]{0,2000})#(.+)$/.exec(link) ?? [];
    const anchor = moved.get(fragment) ?? moved.get(percentDecode(fragment));
    if (!anchor || !leadsTo(path, target)) return [];
    return { line: lineAt(lineStarts, start), link, new_anchor: anchor.now };
  });
}
