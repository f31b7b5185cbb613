import { heldData } from './held-data.ts';
import { type EntryPlace, mayBeSameEntry, type ServerIdentity } from './identity.ts';
import { savedPermissions } from './saved-permissions.ts';

/**
 * Drops every saved permission that is about any version of this entry, and returns how many there were. One that
 * can't be told from a namesake's is dropped too, since that only costs a question.
 */
export function forgetServer(entry: EntryPlace & { source: string }): number {
  let dropped = 0;
  savedPermissions.update((saved) => {
    // A tool's permission names its file even where the server's identity does not.
    const fileOf = new Map(saved.tools.map(({ server, source }) => [server.fingerprint, source]));
    const isIt = (server: ServerIdentity): boolean =>
      mayBeSameEntry(server, entry) && (fileOf.get(server.fingerprint) ?? entry.source) === entry.source;
    const without = <Item>(items: Item[], isAboutIt: (item: Item) => boolean): Item[] => {
      const kept = items.filter((item) => !isAboutIt(item));
      dropped += items.length - kept.length;
      return kept;
    };
    saved.tools = without(saved.tools, ({ server }) => isIt(server));
    saved.flows = without(saved.flows, ({ from, to }) => isIt(from) || isIt(to));
    saved.toolSets = without(saved.toolSets, ({ server }) => isIt(server));
    saved.local = without(saved.local, isIt);
  });
  // No flow from it is allowed now. What other servers hold of its data is still there, so that record stays.
  heldData.update((held) => {
    held.servers = held.servers.filter(({ holder }) => !mayBeSameEntry(holder, entry));
  });
  return dropped;
}
