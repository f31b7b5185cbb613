import type { JsonObject } from '../../client/json.ts';
import { stateFile } from '../home.ts';
import type { ServerIdentity } from './identity.ts';

/** A tool's whole definition, so that a later change can be shown. */
export type Definition = JsonObject & { name: string };

export interface SavedTool {
  server: ServerIdentity;
  /** The config file, which tells a changed entry from another file's server of the same name. */
  source: string;
  definition: Definition;
}

/** The tools that a server had when the user allowed them all. */
export interface SavedToolSet {
  server: ServerIdentity;
  definitions: Definition[];
}

export interface SavedFlow {
  from: ServerIdentity;
  to: ServerIdentity;
}

/** What the user can allow for one conversation, or for good. */
export interface Permissions {
  tools: SavedTool[];
  flows: SavedFlow[];
}

export interface SavedPermissions extends Permissions {
  toolSets: SavedToolSet[];
  /** The servers that, the user said, keep data on this computer. */
  local: ServerIdentity[];
  folders: { file: string; fingerprint: string }[];
}

export function noPermissions(): Permissions {
  return { tools: [], flows: [] };
}

export const savedPermissions = stateFile<SavedPermissions>('permissions.json', {
  ...noPermissions(),
  toolSets: [],
  local: [],
  folders: [],
});
