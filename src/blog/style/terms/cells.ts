// Divides a line of the list into the wrong form, the right form and the note, as people type and paste them.
export const ARROW = /[→⇒⇨➡➔]\uFE0F?|-{1,2}>|=>|[－−＝]＞/;
const QUOTED = /^(?:"(?:\\.|[^"\\])*"|「[^「」]*」|『[^『』]*』|“[^“”]*”|`[^`]*`)/;
export const EXPRESSION = /^\/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\/[])+)\/([dgimsuvy]*)(?: unless \$(\d\d?))?(?![\w/])/;

const BULLET =
  /^(?:[-*+] +|[・•●①-⑳] *|\d+[.)] +|[\d０-９]+[.)．）]\s*(?=[^\0-~０-９])|[(（]\d+[)）] *)(?=[\p{L}\p{N}"「『“`/×])/u;
const TABLE_ROW = /^\|(.+)\|$/;
const WRONG_MARK = /^(?:[×✕✖✗❌]\uFE0F?|(?:誤|NG)[:：])\s*(?=\S)/;
const RIGHT_MARK = /^(?:[○◯〇◎⭕✓✔✅]\uFE0F?|(?:正|OK)[:：])\s*(?=\S)/;
/** The # of C#, C＃ and "issue #1" is part of the word. */
const NOTE_MARK =
  /(?<!\s)(?:\s*\t[\s#＃]*|\s+[#＃](?!\d+$))|(?<=[^\0-~])#|(?<=.)(?<!\b[A-G])＃(?=.)|(?<=.)※|\s\/\/|\u3000(?![\s#＃])/;

export interface Cells {
  left: string;
  right: string;
  note: string;
  /** Whether it is a table's row, with no arrow. */
  isRow: boolean;
}

/** Cuts at the first mark that is not within the text's opening quotation or expression. */
function cut(text: string, mark: RegExp): [string, string] | undefined {
  const skipped = (EXPRESSION.exec(text) ?? QUOTED.exec(text))?.[0].length ?? 0;
  const search = new RegExp(mark, 'g');
  search.lastIndex = skipped;
  const found = search.exec(text);
  return found ? [text.slice(0, found.index), text.slice(search.lastIndex)] : undefined;
}

function sidesOf(line: string): [string, string] | undefined {
  const pair = line.trim().replace(BULLET, '');
  const atArrow = cut(pair, ARROW);
  // After two cells, an arrow is in the note.
  if (atArrow && !atArrow[0].trim().includes('\t')) return atArrow;
  if (!line.trimEnd().includes('\t')) return cut(pair, /\u3000/);
  // A tab at the start follows an empty cell.
  const atTab = /^[^\S\t]*\t/.test(line)
    ? (['', line.slice(line.indexOf('\t') + 1)] as [string, string])
    : cut(pair, /\t/);
  const isSecondEmpty = /^[^\S\t]*\t/.test(atTab?.[1] ?? '');
  return isSecondEmpty ? undefined : atTab;
}

/** Each is still in its quotes. Nothing, if the line is not a pair. */
export function cellsOf(line: string): Cells | undefined {
  const row = TABLE_ROW.exec(line.trim())?.[1]?.replace(/(?<!\\)\|/g, '\t');
  const [left = '', rest = ''] = sidesOf(row?.replaceAll('\\|', '|') ?? line)?.map((side) => side.trim()) ?? [];
  const isMarked = WRONG_MARK.test(left) && RIGHT_MARK.test(rest);
  const unmarked = isMarked ? rest.replace(RIGHT_MARK, '') : rest;
  const [right, note] = cut(unmarked, NOTE_MARK) ?? [unmarked, ''];
  if (!right) return undefined;
  return {
    left: isMarked ? left.replace(WRONG_MARK, '') : left,
    right: right.trim(),
    note: note.trim(),
    isRow: !ARROW.test(line),
  };
}

export function isQuoted(cell: string): boolean {
  return QUOTED.exec(cell)?.[0] === cell;
}

export function unquoted(cell: string): string {
  if (!isQuoted(cell)) return cell;
  try {
    return JSON.parse(cell);
  } catch {
    return cell.slice(1, -1);
  }
}

const WRONG_HEADING =
  /^(?:誤り?|[×✕]|(?:誤っ?た?|NG|非推奨|避ける|使わない)(?:表記|例|語)?|表記[ゆ揺]れ|(?:修正|変更|置換)前|wrong|incorrect|bad|before|from|pattern)$/i;
const RIGHT_HEADING =
  /^(?:[○◯〇]|(?:正|正しい|OK|推奨|統一|使う)(?:表記|例|語)?|(?:修正|変更|置換)後|right|correct|good|after|to|expected)$/i;

const NOTE_HEADING = /^(?:備考|メモ|理由|説明|notes?|comments?|reason)$/i;
const HEADINGS = [WRONG_HEADING, RIGHT_HEADING, NOTE_HEADING];

/** The column, from 0, of each of those headings, or -1. A spreadsheet may put every cell in quotes. */
function headingColumnsOf({ left, right, note, isRow }: Cells): number[] {
  const names = isRow ? [left, right, ...note.split('\t')].map((cell) => unquoted(cell.trim())) : [left, right];
  return HEADINGS.map((heading) => names.findIndex((name) => heading.test(name)));
}

export function isHeader(cells: Cells): boolean {
  const [wrong, right] = headingColumnsOf(cells);
  return wrong === 0 && right === 1;
}

function isHeaderInOtherOrder(cells: Cells): boolean {
  const [wrong = -1, right = -1, note = -1] = headingColumnsOf(cells);
  return right >= 0 && (wrong >= 0 || (right === 0 && note === 1)) && !isHeader(cells);
}

const LIST_SIGN = /[^\d][,、，].|.[,、，][^\d]|\s[/|]\s|.[／｜]./;
const BRACKETED_END = /\S\s*[(（][^()（）]+[)）]$/;
const WORDS_AFTER_SPACE = /[ぁ-ー一-鿿] +[ぁ-ん一-鿿]/;

export type Doubt = 'column_order' | 'two_arrows' | 'marked' | 'several' | 'unclear_note';

/** Why the cells may not mean what they say. Quotes settle each of these. */
export function doubtAbout(cells: Cells): Doubt | undefined {
  const { left, right } = cells;
  const isExpression = EXPRESSION.exec(left)?.[0] === left;
  const [bareLeft, bareRight] = [isQuoted(left) || isExpression ? '' : left, isQuoted(right) ? '' : right];
  const isListed = LIST_SIGN.test(bareLeft) && !/[,、，/|／｜]/.test(right);
  if (isHeaderInOtherOrder(cells)) return 'column_order';
  if (ARROW.test(bareRight)) return 'two_arrows';
  if (WRONG_MARK.test(bareLeft) || RIGHT_MARK.test(bareLeft)) return 'marked';
  if (isListed || QUOTED.test(bareLeft)) return 'several';
  if (QUOTED.test(bareRight)) return 'unclear_note';
  if (BRACKETED_END.test(bareRight) && !/[(（]/.test(left)) return 'unclear_note';
  if (WORDS_AFTER_SPACE.test(bareRight) && !left.includes(' ')) return 'unclear_note';
  return undefined;
}
