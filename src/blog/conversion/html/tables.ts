import { isNumberedCode, writeCode } from './code.ts';
import { addBlock, blocksOf, type Context, emphasised, endParagraph } from './flow.ts';
import { type Element, element, findAll, styleOf, takeParts, textOf } from './tree.ts';

const MAX_COLUMNS = 100;
const RULES = new Map(Object.entries({ left: ':---', center: ':---:', right: '---:' }));

/** A row by its columns. A column that a wider or taller cell covers has no cell of its own. */
type Row = (Element | undefined)[];

function spanOf(cell: Element, name: string): number {
  return Math.max(1, Number.parseInt(cell.attributes[name] ?? '', 10) || 1);
}

/** Nothing if it is too wide to be a table of data. */
function gridOf(rows: Element[][]): Row[] | undefined {
  const coveredUntil: number[] = [];
  const grid: Row[] = [];
  for (const [index, cells] of rows.entries()) {
    const row: Row = [];
    for (const cell of cells) {
      while ((coveredUntil[row.length] ?? 0) > index) row.push(undefined);
      const width = spanOf(cell, 'colspan');
      if (row.length + width > MAX_COLUMNS) return undefined;
      for (let column = 0; column < width; column++) {
        coveredUntil[row.length] = index + spanOf(cell, 'rowspan');
        row.push(column ? undefined : cell);
      }
    }
    grid.push(row);
  }
  return grid;
}

function needsBlocks(inner: Element): boolean {
  return ['table', 'details'].includes(inner.name) || (inner.name === 'pre' && textOf(inner).trim().includes('\n'));
}

function sideOf(cell: Element | undefined): string {
  if (!cell) return '';
  return cell.attributes.align?.toLowerCase() || cell.attributes['data-align'] || styleOf(cell, 'text-align');
}

function writeGrid(header: Row, body: Row[], context: Context): void {
  const width = body.reduce((widest, row) => Math.max(widest, row.length), header.length);
  const line = (textAt: (column: number) => string): string =>
    `| ${Array.from({ length: width }, (_, column) => textAt(column)).join(' | ')} |`;
  const writeRow = (row: Row): string =>
    line((column) => {
      const cell = row[column];
      const style = cell?.name === 'th' && row !== header ? emphasised(context, '**') : context;
      const blocks = blocksOf(cell?.children ?? [], { ...style, isInCell: true });
      return blocks.join('\n').replaceAll('\n', '<br>').replaceAll('|', '\\|');
    });
  const rule = line((column) => RULES.get(sideOf(body[0]?.[column] ?? header[column])) ?? '---');
  addBlock(context, [writeRow(header), rule, ...body.map(writeRow)].join('\n'));
}

/** Cell after cell, each under the heading of its column. */
function writeUnrolled(header: Row, body: Row[], context: Context): void {
  const labels = header.map((cell) => (cell ? textOf(cell).slice(0, 200).toWellFormed() : ''));
  for (const row of body) {
    for (const [column, cell] of row.entries()) {
      if (cell) context.write([element('dt', {}, [labels[column] ?? '']), { ...cell, name: 'div' }], context);
    }
  }
}

export function writeTable(table: Element, context: Context): void {
  if (isNumberedCode(table)) {
    writeCode(table, context);
    return;
  }
  const { parts, rest } = takeParts(table.children, ['tr'], ['table']);
  const split = parts.map((row) => takeParts(row.children, ['td', 'th'], ['table']));
  const rows = split.map((row) => row.parts).filter((cells) => cells.length);
  // The caption, and whatever else is in no cell, shows above the table.
  context.write([element('div', {}, [...rest, ...split.flatMap((row) => row.rest)])], context);

  const grid = gridOf(rows);
  const [first = [], ...others] = grid ?? rows;
  const hasHead = findAll(rest, ({ name }) => name === 'thead').length > 0;
  const isHeading = (cell?: Element): boolean => !cell || cell.name === 'th' || !textOf(cell).trim();
  const hasHeader = others.length > 0 && (hasHead || (first.every(isHeading) && first.at(-1)?.name !== 'td'));
  const [header, body] = hasHeader ? [first, others] : [[], [first, ...others]];

  const cells = rows.flat();
  const isLayout = table.attributes.role === 'presentation' || (!hasHeader && rows.every((row) => row.length < 2));
  if (!grid || isLayout || context.isInCell || findAll(cells, needsBlocks).length) writeUnrolled(header, body, context);
  else writeGrid(header, body, context);
  endParagraph(context);
}
