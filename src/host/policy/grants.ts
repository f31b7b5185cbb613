import { identityOf, isSameServer } from './identity.ts';
import { saveAsLocal } from './local-servers.ts';
import type { CallQuestion, Grant } from './question.ts';
import { type Permissions, type SavedPermissions, savedPermissions } from './saved-permissions.ts';

/** Permissions for other versions of the entry stay: one with a relative path has a version for each folder. */
function addTool(permissions: Permissions, { server, tool }: CallQuestion): void {
  permissions.tools = [
    ...permissions.tools.filter((one) => !isSameServer(one.server, server) || one.definition.name !== tool.name),
    { server: identityOf(server), source: server.source, definition: tool },
  ];
}

function addToolSet(saved: SavedPermissions, { server, toolSet }: CallQuestion): void {
  const earlier = saved.toolSets.find((one) => isSameServer(one.server, server));
  // A changed tool that is left out keeps its old definition, so that its change can be shown.
  const byName = new Map([...(earlier?.definitions ?? []), ...toolSet].map((tool) => [tool.name, tool]));
  if (earlier) earlier.definitions = [...byName.values()];
  else saved.toolSets.push({ server: identityOf(server), definitions: toolSet });
}

function addFlows({ flows }: Permissions, { server, flowsFrom }: CallQuestion): void {
  flows.push(...flowsFrom.map((from) => ({ from: identityOf(from), to: identityOf(server) })));
}

export function saveGrant(grant: Grant, question: CallQuestion): void {
  if (grant === 'tool') savedPermissions.update((saved) => addTool(saved, question));
  if (grant === 'toolSet') savedPermissions.update((saved) => addToolSet(saved, question));
  if (grant === 'flows') savedPermissions.update((saved) => addFlows(saved, question));
  if (grant === 'local') saveAsLocal([question.server]);
  if (grant === 'conversation') {
    question.conversationPermissions.update((permissions) => {
      if (question.needsPermission) addTool(permissions, question);
      addFlows(permissions, question);
    });
  }
}
