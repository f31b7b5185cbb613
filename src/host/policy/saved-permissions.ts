import type { JsonObject } from '../../client/json.ts';
import { stateFile } from '../home.ts';
import type { ServerIdentity } from './identity.ts';

export { identityOf, isSameServer, type ServerIdentity } from './identity.ts';

export interface SavedTool {
  server: ServerIdentity;
  /** The config file, which tells a changed entry from another file's server of the same name. */
  source: string;
  /** The whole definition, so that a later change can be shown. */
  definition: JsonObject & { name: string };
}

export interface SavedFlow {
  from: ServerIdentity;
  to: ServerIdentity;
}

/** What the user has allowed, for good or for one conversation. */
export interface Permissions {
  tools: SavedTool[];
  flows: SavedFlow[];
}

export function noPermissions(): Permissions {
  return { tools: [], flows: [] };
}

export const savedPermissions = stateFile('permissions.json', {
  ...noPermissions(),
  folders: [] as { file: string; fingerprint: string }[],
});

type Saved = ReturnType<typeof savedPermissions.read>;

function labelled({ tools, flows, folders }: Saved): { label: string; list: unknown[]; item: unknown }[] {
  return [
    ...tools.map((item) => ({
      label: `tool ${item.server.name}/${item.definition.name} (${item.source})`,
      list: tools,
      item,
    })),
    ...flows.map((item) => ({ label: `flow ${item.from.name}:${item.to.name}`, list: flows, item })),
    ...folders.map((item) => ({ label: `folder ${item.file}`, list: folders, item })),
  ];
}

export function listPermissions(): string[] {
  return labelled(savedPermissions.read()).map(({ label }) => label);
}

/** Takes a label from `listPermissions`, not a position, which shifts when another Ringi saves a permission. */
export function revokePermission(label: string): void {
  savedPermissions.update((saved) => {
    for (const { list, item } of labelled(saved).filter((one) => one.label === label))
      list.splice(list.indexOf(item), 1);
  });
}
