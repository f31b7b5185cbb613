// The list of terms as an owner types it: `wrong → right # note`, one to a line.
import { Refusal } from '../../../base/refusal.ts';
import { formatCount, oneLine, quote, withLineFeeds } from '../../../base/text.ts';
import { STYLE_LIMITS } from '../limits.ts';
import { ARROW, cellsOf, doubtAbout, EXPRESSION, isHeader, isQuoted, unquoted } from './cells.ts';
import { type Term, termPattern } from './term.ts';

const COMMENT = /^\s*[#＃]/;
/** Also an empty row of a spreadsheet, and the rule under a Markdown table's header. */
const BLANK = /^[\s|:-]*$/;
const NUMBER_COLUMN = /^\s*(?:\d+|No\.?|番号)\t+[^\t→]+\t+\S/i;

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

/** Nothing for a table's header. */
function readLine(text: string, line: number): Term | undefined {
  if (text.length > STYLE_LIMITS.termLine)
    throw new Refusal('style.long_line', { line, limit: formatCount(STYLE_LIMITS.termLine) }, 'too_large');
  const place = { line, text: quote(text.trim()) };
  const cells = cellsOf(text);
  if (!cells) throw new Refusal('style.not_a_pair', place);
  if (isHeader(cells)) return undefined;
  const doubt = NUMBER_COLUMN.test(text) ? 'marked' : doubtAbout(cells);
  if (doubt) throw new Refusal(`style.${doubt}`, place);
  const { left, right, note } = cells;
  const term: Term = {
    ...readWrong(left, line),
    right: unquoted(right),
    ...(note && { note: cells.isRow ? unquoted(note) : note }),
  };
  const findsNothing = term.wrong === undefined ? !/[a-z\d]/i.test(term.right) : term.wrong === term.right;
  if (findsNothing) throw new Refusal('style.nothing_wrong', place);
  return term;
}

export function readNumberedTerms(list: string): { term: Term; line: number }[] {
  const lines = withLineFeeds(list)
    .split('\n')
    .map((text, index) => ({ text, line: index + 1 }))
    .filter(({ text }) => !BLANK.test(text) && !COMMENT.test(text));
  if (lines.length > STYLE_LIMITS.termCount)
    throw new Refusal('style.too_many_terms', { limit: formatCount(STYLE_LIMITS.termCount) }, 'too_large');
  return lines.flatMap(({ text, line }) => {
    const term = readLine(text, line);
    return term ? { term, line } : [];
  });
}

export function readTerms(list: string): Term[] {
  return readNumberedTerms(list).map(({ term }) => term);
}

function writeWord(word: string): string {
  const isPlain = !!word && word === oneLine(word) && !/^["/#＃|]/.test(word) && !isQuoted(word);
  return isPlain && !ARROW.test(word) ? word : JSON.stringify(word);
}

/** What the term looks for, as it is written before the arrow. */
export function writeWrong({ wrong, unlessGroup }: Term): string {
  if (!(wrong instanceof RegExp)) return wrong === undefined ? '' : writeWord(wrong);
  return `/${wrong.source}/${wrong.ignoreCase ? 'i' : ''}${unlessGroup ? ` unless $${unlessGroup}` : ''}`;
}

/** With quotes only where the line would be read as something else without them. */
export function writeTerm(term: Term): string {
  const [left, right, note] = [writeWrong(term), writeWord(term.right), oneLine(term.note ?? '')];
  const ending = note && ` # ${note}`;
  const cells = cellsOf(`${left} → ${right}${ending}`);
  const readsBack = cells?.left === left && cells.right === right && !isHeader(cells) && !doubtAbout(cells);
  if (readsBack) return `${left} → ${right}${ending}`.trim();
  const quotedLeft = typeof term.wrong === 'string' ? JSON.stringify(term.wrong) : left;
  return `${quotedLeft} → ${JSON.stringify(term.right)}${ending}`.trim();
}
