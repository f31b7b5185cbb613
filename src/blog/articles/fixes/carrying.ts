import type { Writer } from '../../../audit/actor.ts';
import { type Message, message } from '../../../base/message.ts';
import type { Store } from '../../../db/store.ts';
import { offload, offloadFor } from '../../worker/pool.ts';
import { type Content, changeContent, isSameContent } from '../content.ts';
import type { Article } from '../queries/articles.ts';
import { type Revision, requireRevision } from '../queries/revisions.ts';
import type { Edit } from '../text/edits.ts';
import type { FixBases } from './bases.ts';
import { type FixedText, type PlannedRevision, planFix } from './plan.ts';
import { findFixedRevisions } from './queries.ts';

/** Plans a fix that was made to one base, and the same fix for the others. `incomplete` names those that could not take all of it. */
export async function planCarriedFix(
  writer: Writer,
  bases: FixBases,
  fixedBase: Revision,
  fixed: Content,
  edits?: Edit[],
): Promise<{ plan: PlannedRevision[]; incomplete: Message[] }> {
  if (isSameContent(fixedBase, fixed)) return { plan: [], incomplete: [] };
  const lacking: FixedText[] = [];
  const plan = await planFix(bases, async (base, text) => {
    if (base.number === fixedBase.number) return fixed;
    const { content, isComplete } = await offloadFor(writer, 'carryFix', fixedBase, fixed, base, edits);
    if (!isComplete) lacking.push(text);
    return changeContent(base, content);
  });
  return {
    plan,
    incomplete: lacking.map((text) => message(text === 'draft' ? 'fix.not_in_draft' : 'fix.not_in_scheduled', {})),
  };
}

/**
 * Rebases: `content` was written on `from`, and this gives `onto` with all that `content` has changed since the last
 * revision that those two share. Nothing if both have changed the same words.
 */
export async function moveOnto(
  store: Store,
  article: Article,
  from: Revision,
  content: Content,
  onto: Revision,
): Promise<Content | undefined> {
  const ontoHas = [onto.number, ...(await findFixedRevisions(store, onto))];
  const shared = [from.number, ...(await findFixedRevisions(store, from))].find((number) => ontoHas.includes(number));
  const base = await requireRevision(store, article, shared ?? from.fix_of ?? from.number);
  const carried = await offload('carryFix', base, content, onto);
  return carried.isComplete ? changeContent(onto, carried.content) : undefined;
}
