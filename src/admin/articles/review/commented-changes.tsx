// A difference whose lines take comments, and show those that they have.

import type { Child } from 'hono/jsx';
import type { Thread } from '../../../approvals/comments/comments.ts';
import type { Block, DiffPart } from '../../../base/difference.ts';
import { groupBy } from '../../../base/group-by.ts';
import type { Content, ContentField } from '../../../blog/articles/content.ts';
import type { CommentPlace } from '../../../blog/review/comments/places.ts';
import type { Review } from '../../../blog/review/review.ts';
import { offload } from '../../../blog/worker/pool.ts';
import type { Html } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { ThreadView } from '../../approvals/comments.tsx';
import type { RequestPage } from '../../approvals/request-view.ts';
import { BlockView } from '../../layout/difference.tsx';
import type { ChangedField } from './changes.tsx';
import { ChangeList, compareContent } from './changes.tsx';
import { PlaceLabel } from './text-comments.tsx';

/** Past this, the lines of a field stay in blocks, since each element costs the server and the browser time. */
const MAX_SEPARATE_LINES = 5000;

type Places = Map<string, CommentPlace>;

function splitIntoLines(pieces: DiffPart[]): DiffPart[][] {
  const lines: DiffPart[][] = [[]];
  for (const { text, isChanged } of pieces) {
    for (const part of text.split(/(?<=\n)/)) {
      lines.at(-1)?.push({ text: part, isChanged });
      if (part.endsWith('\n')) lines.push([]);
    }
  }
  return lines.filter((line) => line.length);
}

function countShownLines(blocks: Block[]): number {
  const pieces = blocks.flatMap((block) => (block.kind === 'skipped' || block.kind === 'removed' ? [] : block.pieces));
  return pieces.reduce((count, { text }) => count + text.split('\n').length - 1, 0);
}

/** The style sheet draws its number, which so stays out of copied text. The keyboard has the form's field for the line. */
function LineButton({ line }: { line: number | null }): Html {
  const label = line ? t('Comment on line {line}', { line }) : t('Comment on this field');
  return (
    <button
      type="button"
      class="line-number"
      data-line={line ?? ''}
      aria-label={label}
      tabindex={line ? -1 : undefined}
    />
  );
}

/** `elsewhere` are the threads whose lines the difference does not show. */
export async function commentedChanges(
  page: RequestPage,
  { revision, rendering, concerns }: Review,
  before: Content,
  places: Places,
): Promise<{ changes: Html; elsewhere: Thread[] }> {
  const changed = await compareContent(before, { ...revision, body: rendering.markdown }, concerns.surfacing);
  // The app edits the body, whose private notes take up lines that the public text lacks.
  const bodyLines = rendering.facts.comments.length
    ? await offload('bodyLinesOf', rendering.markdown, revision.body)
    : undefined;
  const elsewhere = new Set(page.threads);
  const byLine = groupBy(page.threads, ({ id }) => {
    const place = places.get(id);
    return place && `${place.field} ${place.line}`;
  });

  function threadsAt(field: ContentField, line: number | null): Html[] {
    const here = (byLine.get(`${field} ${line}`) ?? []).filter((thread) => elsewhere.has(thread));
    return here.map((thread) => {
      elsewhere.delete(thread);
      const place = places.get(thread.id);
      const isOnWholeLine = !place?.isGone && !place?.isSelection;
      return (
        <ThreadView
          page={page}
          thread={thread}
          place={place?.isGone && <PlaceLabel place={place} />}
          hidesQuote={isOnWholeLine}
        />
      );
    });
  }

  function linesOfField({ field, blocks }: ChangedField): Child[] {
    let index = 0;
    return blocks.map((block) => {
      if (block.kind === 'skipped') index += block.lines;
      if (block.kind === 'skipped' || block.kind === 'removed') return <BlockView block={block} />;
      return splitIntoLines(block.pieces).map((part) => {
        const number = bodyLines?.[index] ?? index + 1;
        const line = field === 'body' ? number : null;
        index++;
        const hasText = part.some(({ text }) => text.trim());
        const view = (
          <BlockView block={block} part={part}>
            {hasText && <LineButton line={line} />}
          </BlockView>
        );
        return [view, threadsAt(field, line)];
      });
    });
  }

  const withLines = changed.map((field) => ({
    ...field,
    content: countShownLines(field.blocks) > MAX_SEPARATE_LINES ? undefined : linesOfField(field),
  }));
  return { changes: <ChangeList changed={withLines} />, elsewhere: [...elsewhere] };
}
