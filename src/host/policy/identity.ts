/** Where a server's entry is. It stays the same when the entry is edited. */
export interface EntryPlace {
  name: string;
  /** The config file. Absent if it was not recorded. */
  source?: string;
  /** For an entry that the file lists under one folder, that folder. */
  folder?: string;
}

/** Identifies a server in a permission. A name is not enough, since any config file can use the same one. */
export interface ServerIdentity extends EntryPlace {
  fingerprint: string;
}

export function identityOf({ name, fingerprint, source, folder }: ServerIdentity): ServerIdentity {
  return { name, fingerprint, source, folder };
}

export function isSameServer(one: ServerIdentity, other: ServerIdentity): boolean {
  return one.name === other.name && one.fingerprint === other.fingerprint;
}

/** Whether they may be versions of one entry. Where a place was not recorded, only the names can be compared. */
export function mayBeSameEntry(one: EntryPlace, other: EntryPlace): boolean {
  if (one.name !== other.name) return false;
  return !one.source || !other.source || (one.source === other.source && one.folder === other.folder);
}

export function distinctServers<Server extends ServerIdentity>(servers: Server[]): Server[] {
  return servers.filter((server, index) => servers.findIndex((other) => isSameServer(server, other)) === index);
}

/** For a message. Versions of one entry are named once. */
export function namesOf(servers: EntryPlace[]): string {
  return [...new Set(servers.map(({ name }) => name))].join(', ');
}
