import type { Anchored } from '../../../approvals/kinds.ts';
import { exactText } from '../../../base/fields.ts';
import { Refusal } from '../../../base/refusal.ts';
import { characterBoundary, shorten } from '../../../base/text.ts';
import type { Store } from '../../../db/store.ts';
import type { ContentField } from '../../articles/content.ts';
import { fieldText } from '../../articles/content.ts';
import { findArticle } from '../../articles/queries/articles.ts';
import { requireRevision } from '../../articles/queries/revisions.ts';
import { LIMITS } from '../../limits.ts';
import { offload } from '../../worker/pool.ts';
import { linesOf, withoutSpaces } from './text.ts';

const QUOTE_LENGTH = 500;

/** What a reviewer pointed at in one revision: a line of a field, or text that they selected in the preview. */
export interface TextPointer {
  revision: number;
  field: ContentField;
  line?: number;
  selected?: string;
  /** How often the selected words stand earlier on the page. */
  occurrence?: number;
}

export interface TextAnchor {
  revision: number;
  field: ContentField;
  /** Only the body has lines. */
  line: number | null;
  /** A selection's text on its first line, without spaces. Otherwise the comment is on the whole line or field. */
  selected?: string;
}

/** Once the article is erased, a comment is on the request as a whole. */
export async function anchorInArticle(store: Store, id: number, pointer: TextPointer): Promise<Anchored | undefined> {
  const { revision: number, field, line = 1, occurrence = 0 } = pointer;
  const article = await findArticle(store, id);
  if (!article) return undefined;
  const revision = await requireRevision(store, article, number);
  const isBody = field === 'body';
  const selected = exactText('quote', pointer.selected?.trim() ?? '', LIMITS.body);
  if (selected) {
    const start = selected.slice(0, characterBoundary(selected, QUOTE_LENGTH));
    const found = isBody ? await offload('findSelection', revision.body, start, occurrence) : undefined;
    const anchor: TextAnchor = {
      revision: number,
      field,
      line: found?.line ?? null,
      selected: found?.text ?? withoutSpaces(start),
    };
    return { anchor, quote: shorten(selected, QUOTE_LENGTH) };
  }
  const text = isBody ? linesOf(revision.body)[line - 1] : fieldText(revision, field);
  if (!text?.trim()) throw new Refusal('comment.no_such_line', { number }, 'invalid', 'line');
  const anchor: TextAnchor = { revision: number, field, line: isBody ? line : null };
  return { anchor, quote: shorten(text, QUOTE_LENGTH) };
}
