import { LRUCache } from 'lru-cache';
import type { Agent } from '../../audit/actor.ts';
import { codePointName, findInvisibles } from '../../base/invisible.ts';
import type { Blog } from '../blog.ts';
import { type Heading, outlineOf } from '../markdown/outline.ts';
import { offloadFor } from '../worker/pool.ts';
import { type Article, type Revision, requireRevision } from './articles.ts';
import { CONTENT_FIELDS } from './content.ts';

export type { Heading };

/** A body this short takes less time than the trip to a worker thread. */
const QUICK_TO_OUTLINE = 20_000;
const CHARACTERS_KEPT = 2_500_000;
/** For an entry's objects and its short fields, and for each heading's. */
const OVERHEAD = { entry: 2000, heading: 50 };
const INVISIBLES_SHOWN = 10;

export interface Outlined {
  revision: Revision;
  outline: Heading[];
  /** Of the body, once JSON has escaped it. */
  escapedLength: number;
  invisibles: { count: number; first: { field: string; character: string; offset: number }[] };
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
  // Cloned, since a heading that is a slice of the parser's copy of the body would keep all of that alive.
  const outline =
    body.length < QUICK_TO_OUTLINE ? structuredClone(outlineOf(body)) : await offloadFor(agent, 'outlineOf', body);
  const outlined = {
    revision,
    outline,
    escapedLength: JSON.stringify(body).length,
    invisibles: invisiblesOf(revision),
  };
  recent.set(key, outlined, { size: sizeOf(outlined) });
  return outlined;
}

function sizeOf({ revision, outline }: Outlined): number {
  const fields = CONTENT_FIELDS.reduce((sum, field) => sum + String(revision[field] ?? '').length, OVERHEAD.entry);
  return outline.reduce((sum, { heading }) => sum + heading.length + OVERHEAD.heading, fields);
}

function invisiblesOf(revision: Revision): Outlined['invisibles'] {
  const found: Outlined['invisibles'] = { count: 0, first: [] };
  for (const field of CONTENT_FIELDS) {
    for (const { character, index } of findInvisibles(String(revision[field] ?? ''))) {
      if (++found.count <= INVISIBLES_SHOWN)
        found.first.push({ field, character: codePointName(character), offset: index });
    }
  }
  return found;
}
