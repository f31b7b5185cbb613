import { EnglishRefusal } from '../../base/refusal.ts';
import { fold, quote } from '../../base/text.ts';
import type { StateFile } from '../home.ts';
import { type EntryPlace, mayBeSameEntry } from './identity.ts';
import { type Permissions, type SavedPermissions, savedPermissions } from './saved-permissions.ts';

/** A permission as the user sees it. One stands for all that were saved for versions of the same entry. */
export interface ListedPermission {
  kind: 'tool' | 'tools' | 'flow' | 'local' | 'folder';
  /** `SERVER/TOOL`, `FROM:TO`, a server's name or a file's path. */
  name: string;
  lasts: 'always' | 'conversation';
  /** The entries that it is about. */
  servers: EntryPlace[];
  /** For the kind `tools`, their names. */
  tools?: string[];
}

export type NumberedPermission = ListedPermission & { number: number };

type Stored = Permissions & Partial<SavedPermissions>;

interface Item {
  listed: ListedPermission;
  remove(): void;
}

function itemsOf(stored: Stored, lasts: ListedPermission['lasts']): Item[] {
  const each = <One>(list: One[] = [], describe: (one: One) => Omit<ListedPermission, 'lasts'>): Item[] =>
    list.map((one) => ({ listed: { ...describe(one), lasts }, remove: () => void list.splice(list.indexOf(one), 1) }));
  const place = ({ name, source, folder }: EntryPlace): EntryPlace => ({ name, source, folder });
  return [
    ...each(stored.tools, ({ server, source, definition }) => ({
      kind: 'tool',
      name: `${server.name}/${definition.name}`,
      servers: [place({ ...server, source })],
    })),
    ...each(stored.toolSets, ({ server, definitions }) => ({
      kind: 'tools',
      name: server.name,
      servers: [place(server)],
      tools: definitions.map(({ name }) => name),
    })),
    ...each(stored.flows, ({ from, to }) => ({
      kind: 'flow',
      name: `${from.name}:${to.name}`,
      servers: [place(from), place(to)],
    })),
    ...each(stored.local, (server) => ({ kind: 'local', name: server.name, servers: [place(server)] })),
    ...each(stored.folders, ({ file }) => ({ kind: 'folder', name: file, servers: [] })),
  ];
}

function keyOf({ kind, name, lasts, servers }: ListedPermission): string {
  return JSON.stringify([kind, name, lasts, servers]);
}

/** The saved ones come first, so that they have the same numbers in a chat and outside it. */
export function listPermissions(forConversation?: StateFile<Permissions>): NumberedPermission[] {
  const items = [
    ...itemsOf(savedPermissions.read(), 'always'),
    ...(forConversation ? itemsOf(forConversation.read(), 'conversation') : []),
  ];
  const distinct = new Map(items.map(({ listed }) => [keyOf(listed), listed]));
  return [...distinct.values()].map((listed, index) => ({ number: index + 1, ...listed }));
}

/** Takes numbers from the list, or a kind and a name as the list shows them. Refuses unless each names something. */
export function selectPermissions(listed: NumberedPermission[], words: string[]): NumberedPermission[] {
  const numbers = words.map(fold).filter((word) => /^\d+$/.test(word));
  const wanted = numbers.length === words.length ? numbers : [words.join(' ')];
  const selected = wanted.flatMap((text) => {
    const found = listed.filter(({ number, kind, name }) => text === String(number) || text === `${kind} ${name}`);
    if (found.length) return found;
    throw new EnglishRefusal(
      `There is no permission ${quote(text)}, so nothing was revoked. Give a number from the list, or a kind and a name, such as: flow logs:mail`,
      'not_found',
    );
  });
  return [...new Set(selected)];
}

/** Goes by what they are, not by their numbers, which shift when another Ringi saves a permission. */
export function revokePermissions(revoked: ListedPermission[], forConversation?: StateFile<Permissions>): void {
  const keys = new Set(revoked.map(keyOf));
  const revokeIn = (file: StateFile<Stored> | undefined, lasts: ListedPermission['lasts']): void => {
    if (!revoked.some((one) => one.lasts === lasts)) return;
    file?.update((stored) => {
      for (const { listed, remove } of itemsOf(stored, lasts)) if (keys.has(keyOf(listed))) remove();
    });
  };
  revokeIn(savedPermissions, 'always');
  revokeIn(forConversation, 'conversation');
}

/** A remaining permission that allows what the revoked one did. */
export function coveringPermission(
  revoked: ListedPermission,
  remaining: NumberedPermission[],
): NumberedPermission | undefined {
  const target = revoked.servers.at(-1);
  return remaining.find(({ kind, name, servers, tools = [] }) => {
    const other = servers.at(-1);
    if (!target || !other || !mayBeSameEntry(target, other)) return false;
    if (revoked.kind === 'tool' && kind === 'tools') return tools.some((tool) => `${name}/${tool}` === revoked.name);
    if (revoked.kind === 'flow' && kind === 'local') return true;
    return kind === revoked.kind && name === revoked.name;
  });
}
