import type { Child } from 'hono/jsx';
import type { Block, DiffPart } from '../../base/difference.ts';
import type { Html } from '../../web/document.tsx';
import { t } from '../../web/language.ts';

/** `part` is one line of the block, for a difference in which each line stands alone. */
export function BlockView({ block, part, children }: { block: Block; part?: DiffPart[]; children?: Child }): Html {
  if (block.kind === 'skipped')
    return <div class="skipped">{t('{count} unchanged lines', { count: block.lines })}</div>;
  const Mark = block.kind === 'added' ? 'ins' : 'del';
  return (
    <div class={block.pieces.length > 1 ? block.kind : `${block.kind} whole`}>
      {children}
      {(part ?? block.pieces).map(({ text, isChanged }) => (isChanged ? <Mark>{text}</Mark> : text))}
    </div>
  );
}
