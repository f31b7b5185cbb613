import { inEnglish } from '../../base/message.ts';
import { type Fields, takeWithin } from '../../base/result-size.ts';
import { type CheckedContent, type Finding, getFindings } from '../style/findings.ts';
import type { ToolContext } from './context.ts';

/** In characters. What an edit left alone gets little, so that fixing one typo in an old article stays a small job. */
const BUDGETS = { changed: 4000, unchanged: 500 };

function present({ field, lines, count, text, message, suggestion, isChanged }: Finding): object {
  return {
    ...(field === 'body' ? { line: lines[0] } : { field }),
    ...(lines.length > 1 && { lines }),
    ...(count > 1 && { count }),
    text,
    message: inEnglish(message),
    ...(suggestion !== undefined && { suggestion }),
    ...(!isChanged && { unchanged: true }),
  };
}

/** For the result of a save. `before` is what the save started from, if anything. */
export async function findingFields(
  { blog, agent }: ToolContext,
  before: CheckedContent | undefined,
  after: CheckedContent,
  { listsUnchanged = true } = {},
): Promise<Fields> {
  const { items, total, gaps } = await getFindings(blog, agent, before, after);
  const changed = items.filter(({ isChanged }) => isChanged).map(present);
  const unchanged = items.filter(({ isChanged }) => listsUnchanged && !isChanged).map(present);
  const isCut = !listsUnchanged && items.length > changed.length;
  const notes = [
    ...gaps.map(inEnglish),
    ...(isCut ? ['Those on lines that you did not change are only counted.'] : []),
  ];
  return {
    findings: [...takeWithin(changed, BUDGETS.changed), ...takeWithin(unchanged, BUDGETS.unchanged)],
    ...(total > 0 && { findings_total: total }),
    ...(notes.length > 0 && { findings_note: notes.join(' ') }),
  };
}
