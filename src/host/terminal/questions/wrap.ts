import stringWidth from 'string-width';

const ESCAPE = '\u001B';
const LOOK_OR_CHARACTER = new RegExp(String.raw`${ESCAPE}\[\d+m|.`, 'gsu');

/** The most that a terminal may take: some join no emoji, and a selector can widen the character before it. */
function widthOf(character: string): number {
  if (character === '\t') return 8;
  return character <= '~' || character === '\uFE0F' ? 1 : stringWidth(character);
}

/** Cuts a painted line into rows of at most that many columns. A look goes on in the next row. */
export function wrap(line: string, columns: number): string[] {
  const rows: string[] = [];
  let row = '';
  let used = 0;
  let look = '';
  for (const [piece] of line.matchAll(LOOK_OR_CHARACTER)) {
    if (piece.startsWith(ESCAPE)) look = piece;
    const width = piece === look ? 0 : widthOf(piece);
    if (used && width && used + width > columns) {
      rows.push(look ? `${row}${ESCAPE}[0m` : row);
      [row, used] = [look, 0];
    }
    row += piece;
    used += width;
  }
  return [...rows, row];
}
