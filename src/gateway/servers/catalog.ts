import type { Tool } from '@modelcontextprotocol/client';
import { offeredName } from '../../client/tool-names.ts';
import type { CatalogEntry, Upstream } from '../gateway.ts';

/** Without what is about reaching the server itself: the headers that it wants, and its own kind of tasks. */
function offeredAs(name: string, server: string, { execution: _, ...tool }: Tool): Tool {
  const withoutHeaders = JSON.stringify(tool.inputSchema, (key, value) =>
    key === 'x-mcp-header' && typeof value === 'string' ? undefined : value,
  );
  const offered = { ...tool, name, inputSchema: JSON.parse(withoutHeaders) };
  if (name === `${server}__${tool.name}`) return offered;
  // Nothing of a Japanese name is left in one that providers take.
  return { ...offered, description: `(${server}: ${tool.name}) ${tool.description ?? ''}`.trimEnd() };
}

export function buildCatalog(servers: Upstream[]): Map<string, CatalogEntry> {
  const catalog = new Map<string, CatalogEntry>();
  for (const server of servers) {
    for (const definition of server.pins?.tools.values() ?? []) {
      const name = offeredName(server.entry.name, definition.tool.name, catalog);
      catalog.set(name, { ...definition, server, offered: offeredAs(name, server.entry.name, definition.tool) });
    }
  }
  return catalog;
}
