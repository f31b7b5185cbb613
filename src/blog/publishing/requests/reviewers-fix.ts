import type { Asked, CheckedFix } from '../../../approvals/kinds.ts';
import type { Person } from '../../../audit/actor.ts';
import { type Instant, now } from '../../../base/time.ts';
import type { Store } from '../../../db/store.ts';
import { saveOnTop } from '../../articles/add-revision.ts';
import { type Content, isSameContent } from '../../articles/content.ts';
import { requireArticle } from '../../articles/queries/articles.ts';
import { type Revision, requireRevision } from '../../articles/queries/revisions.ts';
import { cleanContent } from '../../articles/typed-content.ts';
import { findOrigins } from '../../images/host-queries.ts';
import { renderContent } from '../../rendering/recent-renderings.ts';
import { offload } from '../../worker/pool.ts';
import { articleIdOf, type PublishInput } from './article-requests.ts';
import { type PreparedRevision, prepareChangedFix } from './changed-fix.ts';

/** A changed request may be filed anew, and none can ask for a time that has passed. */
export function inputWithRevision({ publish_at }: PublishInput, revision: number, at: Instant): PublishInput {
  return { revision, publish_at: publish_at && publish_at > at ? publish_at : null };
}

async function asNextRevision(store: Store, base: Revision, content: Content): Promise<PreparedRevision> {
  const examined = await offload('examine', content, await findOrigins(store));
  const next = { id: base.article_id, number: base.number + 1, content, examined };
  return { number: next.number, save: (current) => saveOnTop(current, current.actor, next) };
}

/** It is made to the very revision that the reviewer was shown, so that it can carry no other text with it. */
export async function checkReviewersFix(
  store: Store,
  asked: Asked<PublishInput>,
  fix: Partial<Content>,
  { person, isApproved }: { person: Person; isApproved: boolean },
): Promise<CheckedFix<PublishInput> | undefined> {
  const article = await requireArticle(store, articleIdOf(asked));
  const base = await requireRevision(store, article, asked.input.revision);
  const content = await cleanContent(store, base, { ...base, ...fix });
  if (isSameContent(base, content)) return undefined;
  const { number, save } = await (base.fix_of
    ? prepareChangedFix(store, person, article, base, content)
    : asNextRevision(store, base, content));
  if (isApproved) await renderContent(store, content);
  return { input: inputWithRevision(asked.input, number, now()), save };
}
