// A change that a person makes to a fix while it is under review.

import type { CheckedFix } from '../../../approvals/kinds.ts';
import type { Person } from '../../../audit/actor.ts';
import type { Store } from '../../../db/store.ts';
import { type Content, changeContent } from '../../articles/content.ts';
import { findFixBases } from '../../articles/fixes/bases.ts';
import { planFix, prepareFix } from '../../articles/fixes/plan.ts';
import { findFixedText } from '../../articles/fixes/queries.ts';
import type { Article } from '../../articles/queries/articles.ts';
import { type Revision, requireRevision } from '../../articles/queries/revisions.ts';
import { offloadFor } from '../../worker/pool.ts';

/** `number` is the revision that the request goes on with. */
export type PreparedRevision = Pick<CheckedFix<unknown>, 'save'> & { number: number };

/**
 * `content` is `base` with a change. As with any fix, the unfinished work gets the change and stays the newest, and a
 * scheduled text gets a fix of its own, which has to be approved apart.
 */
export async function prepareChangedFix(
  store: Store,
  person: Person,
  article: Article,
  base: Revision,
  content: Content,
): Promise<PreparedRevision> {
  const { scheduled, newest } = await findFixBases(store, person, article);
  const fixedText = await findFixedText(store, article, base);
  const live = fixedText === 'live' && (await requireRevision(store, article, article.live_revision ?? undefined));
  const carry = async (from: Content, to: Content, onto: Content): Promise<Content> =>
    (await offloadFor(person, 'carryFix', from, to, onto)).content;

  const bases = { live: base, scheduled: fixedText === 'scheduled' ? undefined : scheduled, newest };
  const plan = await planFix(bases, async (other, text) => {
    if (other.number === base.number) return content;
    // Unlike the unfinished work, the scheduled text may still lack what the asker fixed.
    const onto = text === 'scheduled' && live ? await carry(live, base, other) : other;
    return changeContent(other, await carry(base, content, onto));
  });
  const number = plan.find(({ text }) => text === 'live')?.number ?? base.number;
  return { number, save: (await prepareFix(store, person, plan)).save };
}
