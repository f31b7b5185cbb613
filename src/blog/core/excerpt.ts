import { LRUCache } from 'lru-cache';
import { Refusal } from '../../base/refusal.ts';
import { characterBoundary, fold, quote } from '../../base/text.ts';
import { type Heading, outlineOf } from '../markdown/outline.ts';
import type { Agent } from './actor.ts';
import { type Article, type Revision, requireRevision } from './articles.ts';
import type { Blog } from './blog.ts';
import { checkLength, LIMITS } from './fields.ts';
import { offloadFor } from './worker/pool.ts';

export type { Heading };

/** A body this short takes less time than the trip to a worker thread. */
const QUICK_TO_OUTLINE = 20_000;
const CHARACTERS_KEPT = 2_500_000;

/** A stretch of a body: all of it, or one heading with everything under it. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Outlined {
  revision: Revision;
  outline: Heading[];
}

/** A model reads a long body in many parts, and a revision never changes. */
const recentlyRead = new WeakMap<Blog, LRUCache<string, Outlined>>();

export async function readOutlined(blog: Blog, agent: Agent, article: Article, number?: number): Promise<Outlined> {
  const recent = recentlyRead.get(blog) ?? new LRUCache<string, Outlined>({ maxSize: CHARACTERS_KEPT });
  recentlyRead.set(blog, recent);
  // With the time, since a database that was put back to an earlier state gives its numbers out again.
  const key = `${article.id} ${number} ${article.newest_revision} ${article.updated_at}`;
  const kept = recent.get(key);
  if (kept) return kept;
  const revision = await requireRevision(blog, article, number);
  const { body } = revision;
  const outline = body.length < QUICK_TO_OUTLINE ? outlineOf(body) : await offloadFor(agent, 'outlineOf', body);
  recent.set(key, { revision, outline }, { size: body.length + 50 * outline.length + 2000 });
  return { revision, outline };
}

export function findStretch({ revision: { body }, outline }: Outlined, section: string | undefined): Stretch {
  if (!section) return { start: 0, end: body.length };

  checkLength('section', section, LIMITS.section);
  const wanted = fold(section.trim().replace(/^#+\s+/, ''));
  // An outline shortens long headings, and the short form has to work here.
  const prefix = wanted.endsWith('...') && wanted.length > 50 ? wanted.slice(0, -3) : undefined;
  const matches = outline.filter(({ heading }) =>
    prefix ? fold(heading).startsWith(prefix) : fold(heading) === wanted,
  );
  const [match] = matches;
  if (!match) throw new Refusal(`No heading is ${quote(section)}. Leave out section to see the outline.`, 'not_found');
  if (matches.length > 1) {
    const offsets = matches.slice(0, 20).map(({ offset }) => offset);
    throw new Refusal(`${matches.length} headings are ${quote(section)}. Use offset instead: ${offsets.join(', ')}.`);
  }
  const next = outline.find(({ level, offset }) => offset > match.offset && level <= match.level);
  return { start: match.offset, end: next?.offset ?? body.length };
}

/** Where a part that starts at `offset` lies. Offsets count UTF-16 units, and no part splits a character. */
export function findPart(text: string, offset: number, length: number): { from: number; to: number } {
  if (offset > text.length) throw new Refusal(`offset ${offset} is past the end, which is at ${text.length}.`);
  const from = characterBoundary(text, offset);
  const to = characterBoundary(text, Math.min(text.length, from + length));
  // A part of one unit in front of a pair would be empty, and its reader would never get further.
  return { from, to: to === from && from < text.length ? from + 2 : to };
}
