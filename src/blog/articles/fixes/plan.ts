// One change, made to each text of an article apart: the live one, the scheduled one, and the unfinished work.

import type { Writer } from '../../../audit/actor.ts';
import type { Change } from '../../../audit/change.ts';
import type { Store } from '../../../db/store.ts';
import { findOrigins } from '../../images/host-queries.ts';
import type { Facts } from '../../markdown/facts.ts';
import { offloadFor } from '../../worker/pool.ts';
import { type NextRevision, saveAsNewest } from '../add-revision.ts';
import { type Content, changeContent, isSameContent } from '../content.ts';
import type { Revision } from '../queries/revisions.ts';
import type { FixBases } from './bases.ts';
import type { PublicText } from './queries.ts';

export type FixedText = PublicText | 'draft';

export interface PlannedRevision {
  text: FixedText;
  base: Revision;
  number: number;
  content: Content;
  /** False for unfinished work that is only copied, so that it stays the newest. */
  isChanged: boolean;
}

/** Gives checked content, as `changeContent` does. */
export type Rewrite = (base: Revision, text: FixedText) => Content | Promise<Content>;

/** The revisions to add, in order. None if the change applies to no text. */
export async function planFix({ live, scheduled, newest }: FixBases, rewrite: Rewrite): Promise<PlannedRevision[]> {
  const isUnfinished = newest.number !== live?.number && newest.number !== scheduled?.number;
  const texts: [FixedText, Revision | undefined][] = [
    ['live', live],
    ['scheduled', scheduled],
    ['draft', isUnfinished ? newest : undefined],
  ];
  const planned: Omit<PlannedRevision, 'number'>[] = [];
  for (const [text, base] of texts) {
    if (!base) continue;
    const content = await rewrite(base, text);
    if (!isSameContent(base, content)) planned.push({ text, base, content, isChanged: true });
  }
  if (planned.length && !planned.some(({ base }) => base.number === newest.number))
    planned.push({ text: 'draft', base: newest, content: changeContent(newest, {}), isChanged: false });
  return planned
    .sort((one, other) => one.base.number - other.base.number)
    .map((revision, index) => ({ ...revision, number: newest.number + index + 1 }));
}

export interface PreparedFix {
  /** By revision number. */
  facts: Map<number, Facts>;
  /** Refuses if the article has had another save since its bases were read. */
  save(current: Change<Writer>): Promise<void>;
}

/** Does the slow part of saving, so that a transaction for many articles stays short. */
export async function prepareFix(store: Store, writer: Writer, plan: PlannedRevision[]): Promise<PreparedFix> {
  const origins = await findOrigins(store);
  const revisions: NextRevision[] = [];
  for (const { text, base, number, content } of plan) {
    const lineage = { based_on: base.number, fix_of: text === 'draft' ? null : (base.fix_of ?? base.number) };
    const examined = await offloadFor(writer, 'examine', content, origins);
    revisions.push({ id: base.article_id, number, content, examined, lineage });
  }
  return {
    facts: new Map(revisions.map(({ number, examined }) => [number, examined.facts])),
    async save(current) {
      // It ends no request: a change across the blog must not cost anyone their place in the queue.
      for (const next of revisions) await saveAsNewest(current, current.actor, next);
    },
  };
}
