import { getLocation, type ParseError, parse } from 'jsonc-parser';
import { shorten } from '../../base/text.ts';
import { isObject } from '../json.ts';

/** The forgiving parser is slow, and keeps every error. */
const MAX_LENGTH = 2 ** 20;

/** The id of an answer that is not valid JSON, and the field at which it breaks. */
export function brokenAnswerIn(text: string): { id: unknown; path: string } | undefined {
  if (!/^\s*\{\s*"(jsonrpc|id|result|error)"/.test(text)) return undefined;
  const start = text.slice(0, MAX_LENGTH);
  const errors: ParseError[] = [];
  try {
    const answer: unknown = parse(start, errors);
    if (!isObject(answer) || !answer.jsonrpc || answer.method) return undefined;
    const steps = getLocation(start, errors[0]?.offset ?? 0).path;
    const path = steps.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    return { id: answer.id, path: shorten(path.replace(/^\.|\.$/g, ''), 200) };
  } catch {
    // It is nested too deep for the stack.
    return undefined;
  }
}
