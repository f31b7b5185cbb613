import { checkField } from '../../base/refusal.ts';
import { withLineFeeds } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import { findOrigins } from '../images/host-queries.ts';
import { CONTENT_FIELDS, changeContent } from './content.ts';
import type { Content } from './queries/revisions.ts';
import { withLineEndingsOf } from './text/line-endings.ts';

/** Field by field, so that a refusal names its field. */
export async function cleanContent(store: Store, base: Content, typed: Content): Promise<Content> {
  const origins = await findOrigins(store);
  let content = base;
  for (const field of CONTENT_FIELDS) {
    content = await checkField(field, () => changeContent(content, { [field]: typed[field] }, origins));
  }
  return { ...content, body: withLineEndingsOf(base.body, withLineFeeds(content.body)) };
}
