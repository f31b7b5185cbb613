import stringWidth from 'string-width';
import { characterBoundary } from '../../../base/text.ts';
import { visibleText } from '../visible-text.ts';

const ESCAPE = '\u001B';
const STYLE_OR_CHARACTER = new RegExp(String.raw`${ESCAPE}\[\d+m|.`, 'gsu');
const PIECE_LENGTH = 256;
/** A row of combining marks never gets wide enough to end, so its length ends it. */
const LONGEST_ROW = 4000;

/** Text that is ready for the terminal: escaped, and perhaps styled. */
export interface Piece {
  text: string;
  /** How many characters of the original text it stands for. */
  length: number;
}

export interface Row {
  text: string;
  /** It continues a line that was too wide. */
  isContinued: boolean;
  /** About how many characters of the original text come before it. */
  offset: number;
}

/**
 * The most columns that a terminal may use: some don't join emoji, U+FE0F can widen the character before it, and
 * Japanese ones draw such characters as ① and → wide.
 */
function widthOf(character: string): number {
  if (character === '\t') return 8;
  return character <= '~' || character === '\uFE0F' ? 1 : stringWidth(character, { ambiguousIsNarrow: false });
}

/** Cuts text into parts of about that length, never inside a character or a CRLF. */
export function* partsOf(text: string, length: number): Generator<string> {
  for (let start = 0; start < text.length; ) {
    let end = characterBoundary(text, start + length);
    if (text.startsWith('\r\n', end - 1)) end++;
    yield text.slice(start, end);
    start = end;
  }
}

/** Escapes untrusted text a little at a time, so that only what is read costs anything. */
export function* visiblePieces(text: string): Generator<Piece> {
  for (const part of partsOf(text, PIECE_LENGTH)) yield { text: visibleText(part), length: part.length };
}

/**
 * Cuts text into rows of at most that many columns, as they are needed. A style continues in the next row.
 *
 * wrap-ansi does not fit a consent question. It normalizes the text, so the user would see characters that are not
 * sent. It also counts a joined emoji as two columns, so a row can overflow in a terminal that draws its parts.
 */
export function* wrap(pieces: Iterable<Piece>, columns: () => number): Generator<Row> {
  let row: Row = { text: '', isContinued: false, offset: 0 };
  let offset = 0;
  let used = 0;
  let style = '';
  for (const piece of pieces) {
    for (const { 0: token, index } of piece.text.matchAll(STYLE_OR_CHARACTER)) {
      if (token.startsWith(ESCAPE)) style = token;
      const width = token === style ? 0 : widthOf(token);
      const isLineEnd = token === '\n';
      const isFull = (used > 0 && width > 0 && used + width > columns()) || row.text.length >= LONGEST_ROW;
      if (isLineEnd || isFull) {
        yield style ? { ...row, text: `${row.text}${ESCAPE}[0m` } : row;
        row = {
          text: style,
          isContinued: !isLineEnd,
          offset: offset + Math.floor((piece.length * index) / piece.text.length),
        };
        used = 0;
      }
      if (isLineEnd) continue;
      row.text += token;
      used += width;
    }
    offset += piece.length;
  }
  yield row;
}
