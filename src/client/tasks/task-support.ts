import type { Client, Tool } from '@modelcontextprotocol/client';

/** Revision 2025-11-25 lets a tool refuse to run in any other way. Since then, the server decides at each call. */
export function needsLegacyTask(client: Client, { execution }: Pick<Tool, 'execution'>): boolean {
  return client.getProtocolEra() === 'legacy' && execution?.taskSupport === 'required';
}

/** Without this, the specification forbids a client to ask for a task. */
export function offersLegacyTasks(client: Client): boolean {
  return client.getServerCapabilities()?.tasks?.requests?.tools?.call !== undefined;
}
