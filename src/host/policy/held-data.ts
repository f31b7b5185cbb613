import { stateFile } from '../home.ts';
import { distinctServers, identityOf, isSameServer, mayBeSameEntry, type ServerIdentity } from './identity.ts';

/** A server whose data the conversation may hold. */
export interface Origin extends ServerIdentity {
  /** The name of the server that may have passed it on, if it did not come directly. */
  through?: string;
}

/**
 * Whose data went to each local server. That server can store it and return it in a later
 * conversation, and a flow that is allowed from there must not carry it off the computer unasked.
 *
 * It is no permission, so it stays when the server's entry changes or the user takes back that it is local.
 */
export const heldData = stateFile('held-data.json', {
  servers: [] as { holder: ServerIdentity; from: ServerIdentity[] }[],
});

/** Takes origins from `originsOf`, so what passes through several local servers is recorded for each of them. */
export function recordHeldData(holder: ServerIdentity, origins: Origin[]): void {
  const known = heldData.read().servers.find((one) => mayBeSameEntry(one.holder, holder))?.from ?? [];
  if (origins.every((origin) => known.some((one) => isSameServer(one, origin)))) return;
  heldData.update(({ servers }) => {
    const record = servers.find((one) => mayBeSameEntry(one.holder, holder));
    const from = distinctServers([...(record?.from ?? []), ...origins.map(identityOf)]);
    if (record) record.from = from;
    else servers.push({ holder: identityOf(holder), from });
  });
}

/** The servers whose data could be new to the destination: the sources, and those whose data the sources hold. */
export function originsOf(sources: ServerIdentity[], destination: ServerIdentity): Origin[] {
  const isOther = (server: ServerIdentity): boolean => !isSameServer(server, destination);
  const direct = distinctServers(sources).filter(isOther);
  const { servers } = heldData.read();
  const passedOn = direct.flatMap((source) =>
    servers
      .filter(({ holder }) => mayBeSameEntry(holder, source))
      .flatMap(({ from }) => from.map((origin) => ({ ...origin, through: source.name }))),
  );
  return distinctServers([...direct, ...passedOn.filter(isOther)]);
}
