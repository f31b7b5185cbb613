import type { ServerSummary } from '../config/summary.ts';
import { alignColumns } from './columns.ts';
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

export function serverTable(servers: ServerSummary[]): string[] {
  return alignColumns([['NAME', 'SCOPE', 'TYPE', 'STATE', 'TARGET'], ...servers.map(cellsOf)]).lines;
}
