import stringWidth from 'string-width';
import type { ServerSummary } from '../config/summary.ts';
import { visibleLine } from './visible-text.ts';

function cellsOf({
  name,
  scope,
  transport,
  target,
  state,
  trusted,
  keepsDataLocal,
  signedIn,
}: ServerSummary): string[] {
  const notes = [
    state !== 'enabled' && state,
    trusted && 'trusted',
    keepsDataLocal && 'keeps data local',
    signedIn && 'signed in',
  ].filter(Boolean);
  return [name, scope ?? 'file', transport ?? '-', notes.join(', ') || state, target ?? '-'].map(visibleLine);
}

/** Padded by width on screen, since a name may be Japanese. */
export function serverTable(servers: ServerSummary[]): string[] {
  const rows = [['NAME', 'SCOPE', 'TYPE', 'STATE', 'TARGET'], ...servers.map(cellsOf)];
  const widths: number[] = [];
  for (const cells of rows) {
    for (const [column, cell] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
  return rows.map((cells) => [...cells.slice(0, -1).map(pad), cells.at(-1)].join('  '));
}
