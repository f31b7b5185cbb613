import stringWidth from 'string-width';

/** Pads each cell to the width of its column on screen, which for Japanese is not its length. */
export function alignColumns(rows: string[][]): { lines: string[]; widths: number[] } {
  const widths: number[] = [];
  for (const cells of rows) {
    for (const [column, cell] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
  return { lines: rows.map((cells) => cells.map(pad).join('  ').trimEnd()), widths };
}
