import { EnglishRefusal } from '../../base/refusal.ts';
import type { Conversation } from './conversation.ts';

/** The text of the result with that number, or else of the last that a server returned. */
export function wholeResult(
  conversation: Pick<Conversation, 'results' | 'result'>,
  number: number | undefined,
): string {
  const chosen = number ?? conversation.results.findLast(({ from }) => from)?.number;
  if (chosen === undefined) throw new EnglishRefusal('The conversation has no result yet.', 'not_found');
  return conversation.result(chosen).text;
}
