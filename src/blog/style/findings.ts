import { LRUCache } from 'lru-cache';
import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { createLog, logUnexpected } from '../../base/log.ts';
import { message } from '../../base/message.ts';
import { Refusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import type { Blog } from '../blog.ts';
import { offloadFor } from '../worker/pool.ts';
import type { Finding, Findings } from './check.ts';
import type { CheckedContent } from './prose.ts';
import { findStyle } from './queries.ts';

export type { CheckedContent, Finding, Findings };

const NONE: Findings = { items: [], total: 0, changedTotal: 0, gaps: [] };

/** A review page is drawn again after each comment. */
const recent = new LRUCache<string, Findings>({ max: 200 });

function checkedPartOf({ title, summary, body }: CheckedContent): CheckedContent {
  return { title, summary, body };
}

async function check(
  blog: Blog,
  actor: Actor,
  before: CheckedContent | undefined,
  after: CheckedContent,
): Promise<Findings> {
  const style = await findStyle(blog);
  if (!style.terms && !style.checksJapanese) return NONE;
  const input = [style, before && checkedPartOf(before), checkedPartOf(after)] as const;
  const key = sha256(JSON.stringify(input));
  const findings = recent.get(key) ?? (await offloadFor(actor, 'checkStyle', ...input));
  if (!findings.gaps.length) recent.set(key, findings);
  return findings;
}

/**
 * Where `after` breaks the house style. Without `before`, every line counts as changed.
 * A check that fails is told in `gaps` and never thrown, since the text is saved by then.
 */
export async function getFindings(
  blog: Blog,
  actor: Actor,
  before: CheckedContent | undefined,
  after: CheckedContent,
): Promise<Findings> {
  authorize(actor, 'articles.read');
  try {
    return await check(blog, actor, before, after);
  } catch (error) {
    const why = error instanceof Refusal ? error.reason : logUnexpected(createLog(), error);
    return { ...NONE, gaps: [message('style.not_checked', { why })] };
  }
}
