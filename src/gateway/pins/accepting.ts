import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { reconcilePending } from '../calls/kind.ts';
import { type Gateway, requireServer, type Upstream } from '../gateway.ts';
import { survey } from '../servers/listing.ts';
import { changesBetween, type DefinitionChange, withChanges } from './definitions.ts';
import { loadPins } from './pinning.ts';
import { findPins, savePins } from './queries.ts';

/** What this process has seen the server offer, to anyone, that is not accepted. */
export function changesOf({ pool }: Gateway, { entry, pins, fresh }: Upstream): DefinitionChange[] {
  if (!pins) return [];
  const fromFresh = fresh ? changesBetween(pins, fresh, entry.config) : [];
  // A tool may exist only in some sessions, so only a new connection tells that it is gone.
  const fromPeople = pool
    .linksTo(entry)
    .flatMap(({ listing }) => (listing && listing !== fresh ? changesBetween(pins, listing, entry.config) : []))
    .filter(({ after }) => after !== undefined);
  return [...new Map([...fromFresh, ...fromPeople].map((found) => [found.key, found])).values()];
}

/** `keys` are those of the changes that the owner was shown. */
export async function acceptChanges(gateway: Gateway, owner: Person, name: string, keys: string[]): Promise<void> {
  authorize(owner, 'servers.manage');
  const server = requireServer(gateway, name);
  const chosen = (): DefinitionChange[] => changesOf(gateway, server).filter(({ key }) => keys.includes(key));
  await loadPins(gateway);
  // The page may have come from another instance.
  if (chosen().length < keys.length) await survey(gateway, server);
  const [changes, shownPins] = [chosen(), server.pins];

  await change(gateway, owner, async (current) => {
    const pins = await findPins(current.tx, name, shownPins);
    const isAsShown = pins === shownPins && changes.length > 0 && changes.length === keys.length;
    if (!pins || !isAsShown) throw new Refusal('server.changed_again', {}, 'conflict');
    await savePins(current.tx, name, withChanges(pins, changes));
    for (const { name: tool } of changes) await current.record('server.accept', { server: name, tool });
    await reconcilePending(gateway, current);
  });
  await loadPins(gateway);
}
