// Keeps this process's copy of the pins in step with the database, and with what servers offer.
import { SCHEDULE } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import type { Gateway, Upstream } from '../gateway.ts';
import { reviewRules } from '../rules/review.ts';
import { buildCatalog } from '../servers/catalog.ts';
import { logFinding } from '../servers/health.ts';
import { changesBetween, type Definitions, isAccepted, toolsIn } from './definitions.ts';
import { findPins, findPinVersions, type Pins, savePins } from './queries.ts';

/** A process that was started before an upgrade of its server would go on offering what has since been replaced. */
function retireOutdated({ pool }: Gateway, server: Upstream, before: Pins, after: Pins): void {
  const replaced = [...before.tools.keys()].filter((name) => after.tools.has(name) && !isAccepted(after, before, name));
  const hasNewInstructions = before.instructions !== after.instructions;
  for (const link of pool.linksTo(server.entry)) {
    const { listing } = link;
    if (!listing) continue;
    const hasOldInstructions = hasNewInstructions && listing.instructions === before.instructions;
    if (hasOldInstructions || replaced.some((name) => isAccepted(before, listing, name))) pool.retire(link);
  }
}

async function reload(gateway: Gateway): Promise<void> {
  const versions = await findPinVersions(gateway);
  for (const server of gateway.servers.values()) {
    const before = server.pins;
    const pins =
      versions.get(server.entry.name) === before?.version ? before : await findPins(gateway, server.entry.name);
    if (!pins || pins === before) continue;
    server.pins = pins;
    server.review = reviewRules(server.entry, toolsIn(pins));
    for (const finding of server.review.findings) logFinding(gateway, server, finding);
    if (before) retireOutdated(gateway, server, before, pins);
    gateway.catalog = buildCatalog([...gateway.servers.values()]);
    for (const listener of gateway.onToolsChanged) listener();
  }
}

/** Also finds what an owner has accepted at another instance. */
export function loadPins(gateway: Gateway): Promise<void> {
  return gateway.pinLoads(() => reload(gateway));
}

async function pinFirst(gateway: Gateway, { entry: { name } }: Upstream, offered: Definitions): Promise<void> {
  await change(gateway, SCHEDULE, async ({ tx, record }) => {
    // Another instance, or another connection, may have come first.
    if ((await findPinVersions(tx)).has(name)) return;
    await savePins(tx, name, offered);
    await record('server.pin', { server: name, count: offered.tools.size });
  });
  await loadPins(gateway);
}

/** Accepts what a server offers at its first start. After that, each difference is recorded once. */
export async function compareWithPins(gateway: Gateway, server: Upstream, offered: Definitions): Promise<void> {
  if (!server.pins) await pinFirst(gateway, server, offered);
  const { entry, pins, noticed } = server;
  if (!pins) return;
  // The key leaves the new definition out, or one that has the time in it would be recorded at each listing.
  const keyOf = (name?: string): string => JSON.stringify([name, pins.version]);
  const changed = changesBetween(pins, offered, entry.config)
    .map(({ name }) => name)
    .filter((name) => !noticed.has(keyOf(name)));
  if (!changed.length) return;
  for (const name of changed) noticed.add(keyOf(name));
  const detail = { server: entry.name, count: changed.length };
  gateway.log.warn(detail, 'definitions have changed, and wait for an owner on the Servers page');
  for (const listener of gateway.onToolsChanged) listener();
  await change(gateway, SCHEDULE, ({ record }) => record('server.change', detail));
}
