import { counted } from '../../base/text.ts';
import { heldData } from '../policy/held-data.ts';
import { type EntryPlace, namesOf } from '../policy/identity.ts';
import { coveringPermission, type ListedPermission, type NumberedPermission } from '../policy/permission-list.ts';
import { visibleLine } from './visible-text.ts';

function placeOf({ source, folder }: EntryPlace): string | undefined {
  return folder ? `${source}, for ${folder}` : source;
}

function describe({ kind, name, lasts, servers, tools }: ListedPermission): string {
  const places = lasts === 'conversation' ? ['this conversation'] : [...new Set(servers.map(placeOf))];
  const notes = [tools && counted(tools.length, 'tool'), ...places].filter(Boolean);
  return visibleLine(`${kind} ${name}${notes.length ? ` (${notes.join('; ')})` : ''}`);
}

export function permissionLine(permission: NumberedPermission): string {
  return `${permission.number}. ${describe(permission)}`;
}

export function revokedLine(revoked: ListedPermission, remaining: NumberedPermission[]): string {
  const covering = coveringPermission(revoked, remaining);
  const still = covering ? ` This one still allows it: ${permissionLine(covering)}` : '';
  return `Revoked ${revoked.kind} ${visibleLine(revoked.name)}.${still}`;
}

export function savedAsLocalLine({ name }: EntryPlace): string {
  return `Saved that ${name} keeps data on this computer. Until its entry changes, any server's data may go to it.`;
}

export function heldDataLines(): string[] {
  return heldData
    .read()
    .servers.map(({ holder, from }) => visibleLine(`${holder.name} may hold data from ${namesOf(from)}.`));
}
