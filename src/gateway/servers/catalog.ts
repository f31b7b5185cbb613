import type { Tool } from '@modelcontextprotocol/client';
import { offeredName } from '../../client/tool-names.ts';
import type { CatalogEntry, Upstream } from '../gateway.ts';

/** Without `x-mcp-header` and `execution`, which say how to call the server itself and not the gateway. */
function offeredAs(name: string, server: string, { execution: _, ...tool }: Tool): Tool {
  const withoutHeaders = JSON.stringify(tool.inputSchema, (key, value) =>
    key === 'x-mcp-header' && typeof value === 'string' ? undefined : value,
  );
  const offered = { ...tool, name, inputSchema: JSON.parse(withoutHeaders) };
  if (name === `${server}__${tool.name}`) return offered;
  // The name was changed, and of a Japanese one nothing is left, so the description says what it was.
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
