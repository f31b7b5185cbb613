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

  for (let pause = FIRST_PAUSE_MS; client.transport; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const subscription = await client.listen(filter).catch(() => undefined);
    const isReopened = subscription !== undefined && pause > FIRST_PAUSE_MS;
    // What changed while no stream was open was never announced.
    if (isReopened) changed(ALL_LISTS);
    if ((await subscription?.closed) === 'local') return;
    await setTimeout(pause, undefined, { ref: false });
  }
}
