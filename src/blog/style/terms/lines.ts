// The list of terms as an owner types it: `wrong → right # note`, one to a line.
import { Refusal } from '../../../base/refusal.ts';
import { formatCount, oneLine, quote, withLineFeeds } from '../../../base/text.ts';
import { STYLE_LIMITS } from '../limits.ts';
import { type Term, termPattern } from './term.ts';

const ARROW = /[→⇒⇨➡➔]\uFE0F?|-{1,2}>|=>|[－−＝]＞/;
/** In the order in which they are tried, so that a tab or a wide space beside an arrow is only a space. */
const SEPARATORS = [ARROW, /\t/, /\u3000/];
const BULLET = /^(?:[-*]\s+|・)(?=[\p{L}\p{N}])/u;
const COMMENT = /^[#＃](?:\s|$)/;
const NOTE_MARK = /\s[#＃]\s|\t/;
const QUOTED = /^"(?:\\.|[^"\\])*"/;
const EXPRESSION = /^\/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\/[])+)\/([gimuy]*)(?: unless \$(\d\d?))?(?![\w/])/;

function unquoted(text: string): string {
  if (QUOTED.exec(text)?.[0] !== text) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Cuts at the first mark that is not within the text's opening quotation or expression. */
function cut(text: string, mark: RegExp): [string, string] | undefined {
  const skipped = (EXPRESSION.exec(text) ?? QUOTED.exec(text))?.[0].length ?? 0;
  const found = mark.exec(text.slice(skipped));
  if (!found) return undefined;
  const at = skipped + found.index;
  return [text.slice(0, at).trim(), text.slice(at + found[0].length).trim()];
}

function readWrong(text: string, line: number): Pick<Term, 'wrong' | 'unlessGroup'> {
  const [whole, source = '', flags, group] = EXPRESSION.exec(text) ?? [];
  if (whole !== text) return { wrong: unquoted(text) || undefined };
  try {
    return { wrong: termPattern(source, flags), ...(group && { unlessGroup: Number(group) }) };
  } catch (error) {
    const reason = (error as Error).message.split(': ').at(-1) ?? '';
    throw new Refusal('style.bad_expression', { line, text: quote(text), reason });
  }
}

export function readTerm(text: string, line: number): Term {
  if (text.length > STYLE_LIMITS.termLine)
    throw new Refusal('style.long_line', { line, limit: formatCount(STYLE_LIMITS.termLine) }, 'too_large');
  const pair = text.replace(BULLET, '');
  const [left = '', rest] = SEPARATORS.map((separator) => cut(pair, separator)).find(Boolean) ?? [];
  if (!rest) throw new Refusal('style.not_a_pair', { line, text: quote(text) });
  const [written, note] = cut(rest, NOTE_MARK) ?? [rest];
  const term: Term = { ...readWrong(left, line), right: unquoted(written), ...(note && { note }) };
  const hasSecondArrow = term.right === written && ARROW.test(written);
  if (hasSecondArrow) throw new Refusal('style.two_arrows', { line, text: quote(text) });
  const findsNothing = term.wrong === undefined ? !/[a-z\d]/i.test(term.right) : term.wrong === term.right;
  if (findsNothing) throw new Refusal('style.nothing_wrong', { line, text: quote(text) });
  return term;
}

export function readTerms(list: string): Term[] {
  const lines = withLineFeeds(list)
    .split('\n')
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text && !COMMENT.test(text));
  if (lines.length > STYLE_LIMITS.termCount)
    throw new Refusal('style.too_many_terms', { limit: formatCount(STYLE_LIMITS.termCount) }, 'too_large');
  return lines.map(({ text, line }) => readTerm(text, line));
}

function writeWord(word: string): string {
  const isPlain = !!word && word === oneLine(word) && !/^["/#＃*・-]|\s[#＃]/.test(word) && !ARROW.test(word);
  return isPlain ? word : JSON.stringify(word);
}

/** What the term looks for, as it is written before the arrow. */
export function writeWrong({ wrong, unlessGroup }: Term): string {
  if (!(wrong instanceof RegExp)) return wrong === undefined ? '' : writeWord(wrong);
  return `/${wrong.source}/${wrong.ignoreCase ? 'i' : ''}${unlessGroup ? ` unless $${unlessGroup}` : ''}`;
}

export function writeTerm(term: Term): string {
  return `${writeWrong(term)} → ${writeWord(term.right)}${term.note ? ` # ${oneLine(term.note)}` : ''}`.trim();
}
