import stringWidth from 'string-width';

const ESCAPE = '\u001B';
const STYLE_OR_CHARACTER = new RegExp(String.raw`${ESCAPE}\[\d+m|.`, 'gsu');

/** The most columns that a terminal may use: some don't join emoji, and U+FE0F can widen the character before it. */
function widthOf(character: string): number {
  if (character === '\t') return 8;
  return character <= '~' || character === '\uFE0F' ? 1 : stringWidth(character);
}

/**
 * Cuts a styled line into rows of at most that many columns. A style continues in the next row.
 *
 * wrap-ansi does not fit a consent question. It normalizes the text, so the user would see characters that are not
 * sent. It also counts a joined emoji as two columns, so a row can overflow in a terminal that draws its parts.
 */
export function wrap(line: string, columns: number): string[] {
  const rows: string[] = [];
  let row = '';
  let used = 0;
  let style = '';
  for (const [piece] of line.matchAll(STYLE_OR_CHARACTER)) {
    if (piece.startsWith(ESCAPE)) style = piece;
    const width = piece === style ? 0 : widthOf(piece);
    if (used && width && used + width > columns) {
      rows.push(style ? `${row}${ESCAPE}[0m` : row);
      [row, used] = [style, 0];
    }
    row += piece;
    used += width;
  }
  return [...rows, row];
}
