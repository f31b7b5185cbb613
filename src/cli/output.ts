import { groupBy } from '../base/group-by.ts';
import { printable, visibleJson } from '../base/invisible.ts';

export function printResult(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${visibleJson(value, 2)}\n`);
}

export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Put free text in the last column: it is the only one whose width on screen doesn't matter. */
export function printTable(header: string[], rows: string[][]): void {
  const lines = [header, ...rows];
  const widths = header.map((_, column) => Math.max(...lines.map((cells) => cells[column]?.length ?? 0)));
  for (const cells of lines) {
    printResult(
      cells
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
  }
}

/** How often each word occurs, as in "3 held, 1 denied", in the order of their first occurrence. */
export function tally(words: string[]): string[] {
  return Array.from(groupBy(words, String), ([word, { length }]) => `${length} ${word}`);
}
