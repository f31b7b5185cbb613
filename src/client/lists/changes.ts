import { setTimeout } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/client';
import type { ListKind } from './listing.ts';

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
export const ALL_LISTS: ListKind[] = ['tools', 'prompts', 'resources', 'resourceTemplates'];

export function onListChanges(client: Client, changed: (kinds: ListKind[]) => void): void {
  client.setNotificationHandler('notifications/tools/list_changed', () => changed(['tools']));
  client.setNotificationHandler('notifications/prompts/list_changed', () => changed(['prompts']));
  client.setNotificationHandler('notifications/resources/list_changed', () =>
    changed(['resources', 'resourceTemplates']),
  );
}

/** In the modern era, changes come only on a stream that the client opens, and opens again when it drops. */
export async function keepListening(client: Client, changed: (kinds: ListKind[]) => void): Promise<void> {
  const { tools, prompts, resources } = client.getServerCapabilities() ?? {};
  const filter = {
    ...(tools?.listChanged && { toolsListChanged: true }),
    ...(prompts?.listChanged && { promptsListChanged: true }),
    ...(resources?.listChanged && { resourcesListChanged: true }),
  };
  if (client.getProtocolEra() !== 'modern' || !Object.keys(filter).length) return;

  let pause = 0;
  while (client.transport) {
    const openedAt = Date.now();
    const subscription = await client.listen(filter).catch(() => undefined);
    const isReopened = subscription !== undefined && pause > 0;
    // What changed while no stream was open was never announced.
    if (isReopened) changed(ALL_LISTS);
    if ((await subscription?.closed) === 'local') return;
    // A stream that lasted is no sign of a failing server: proxies end idle ones.
    const hasLasted = subscription !== undefined && Date.now() - openedAt >= LONGEST_PAUSE_MS;
    pause = hasLasted || !pause ? FIRST_PAUSE_MS : Math.min(2 * pause, LONGEST_PAUSE_MS);
    await setTimeout(pause, undefined, { ref: false });
  }
}
