import type { Tool } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../../client/config/server.ts';
import type { JsonObject } from '../../client/json.ts';
import type { StateFile } from '../home.ts';
import type { Origin } from './held-data.ts';
import type { ServerIdentity } from './identity.ts';
import type { Permissions } from './saved-permissions.ts';

/** Something that a server returned, and that the conversation now holds. */
export interface Source {
  server: ServerIdentity;
  text: string;
}

export interface ProposedCall {
  server: ServerConfig;
  tool: Tool;
  input: JsonObject;
  sources: Source[];
  /** An earlier call of this tool may or may not have been carried out. */
  hasUnknownOutcome: boolean;
  conversationPermissions: StateFile<Permissions>;
}

export interface CallQuestion extends ProposedCall {
  needsPermission: boolean;
  /** How the tool or its server differs from what was allowed. */
  changes: string[];
  /** The other servers whose data the conversation holds, and for which no flow to this one is allowed. */
  flowsFrom: Origin[];
  /** The tools that can be allowed together: none with an unseen change, and none that its file says to ask about. */
  toolSet: Tool[];
  /** Whether to offer that the server keeps data on this computer. */
  offersLocal: boolean;
}

/** What the user allows beyond this one call. */
export type Grant = 'conversation' | 'tool' | 'toolSet' | 'flows' | 'local';

export type CallAnswer = { isAllowed: true; grants: Grant[] } | { isAllowed: false; reason: string };

export function explainWhatIsMissing(question: CallQuestion): string {
  const { server, tool, needsPermission, changes, flowsFrom, hasUnknownOutcome } = question;
  const reasons = ['There is no terminal to ask the user.'];
  if (changes.length) reasons.push(`Its permission was revoked, because this changed: ${changes.join('; ')}.`);
  else if (needsPermission) reasons.push(`It needs --allow ${server.name}/${tool.name}.`);
  for (const { name, through } of flowsFrom) {
    const holds = through
      ? `Results from ${through} may hold data that it got from ${name}`
      : `The conversation holds data from ${name}`;
    reasons.push(`${holds}, so it needs --allow-flow ${name}:${server.name}.`);
  }
  if (hasUnknownOutcome)
    reasons.push('An earlier call of it may have been carried out, so it is not sent again unasked.');
  return reasons.join(' ');
}
