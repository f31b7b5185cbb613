import type { Tool } from '@modelcontextprotocol/client';
import { matchesGlob } from '../../base/glob.ts';
import { isAlwaysAsked, runsOnTrust, type ServerConfig } from '../../client/config/server.ts';
import { asListed } from '../../client/messages/list-items.ts';
import { differences } from './differences.ts';
import { saveGrant } from './grants.ts';
import { type Origin, originsOf, recordHeldData } from './held-data.ts';
import { isSameServer, mayBeSameEntry, type ServerIdentity } from './identity.ts';
import { isLocal, runsOnThisComputer } from './local-servers.ts';
import { type CallAnswer, type CallQuestion, explainWhatIsMissing, type ProposedCall } from './question.ts';
import { type Definition, type Permissions, type SavedTool, savedPermissions } from './saved-permissions.ts';

export interface CallApprover {
  approveCall(question: CallQuestion, signal: AbortSignal): Promise<CallAnswer>;
}

export interface Decision {
  isAllowed: boolean;
  reason: string;
}

export interface AllowFlags {
  /** `SERVER/TOOL` globs. */
  allow: string[];
  /** `FROM:TO` globs. */
  allowFlow: string[];
}

export const FOR_THIS_CONVERSATION = 'allowed for this conversation';

/** What allows a tool to run without a question or, if nothing does, which changes revoked its permission. */
export interface ToolPermission {
  grantedBy?: string;
  hasEntryChanged?: boolean;
  toolChanges?: string[];
}

interface AllowedTool {
  server: ServerIdentity;
  definition: Definition;
  grantedBy: string;
  /** It was allowed with all of its server's tools, not by itself. */
  isInSet?: boolean;
}

export class Consent {
  readonly flags: AllowFlags;
  readonly #user: CallApprover | undefined;
  /** `--allow` covers a tool as it was first listed, not as its server rewrites it later. */
  readonly #firstListed = new Map<string, Tool>();
  /** Each server's tools, by the server's name. */
  readonly #lastListed = new Map<string, Tool[]>();

  constructor(flags: AllowFlags, user: CallApprover | undefined) {
    this.flags = flags;
    this.#user = user;
  }

  rememberListing(server: ServerConfig, tools: Tool[]): void {
    this.#lastListed.set(server.name, tools);
    for (const tool of tools) {
      const key = `${server.name}/${tool.name}`;
      if (!this.#firstListed.has(key)) this.#firstListed.set(key, tool);
    }
  }

  /** Reads the permissions once, for any number of the server's tools. */
  toolPermissions(server: ServerConfig, forConversation: Permissions): (tool: Tool) => ToolPermission {
    const allowedByName = allowedToolsOf(server, forConversation);
    return (tool) => {
      // A setting outside the entry can start to ask about a tool, with no change to the entry's fingerprint.
      const allowed = (allowedByName.get(tool.name) ?? []).filter(
        ({ isInSet }) => !isInSet || !isAlwaysAsked(server, tool),
      );
      const forThisEntry = allowed.filter((one) => isSameServer(one.server, server));
      const unchanged = forThisEntry.find(({ definition }) => !differences(asListed(definition), tool).length);
      if (unchanged) return { grantedBy: unchanged.grantedBy };
      if (runsOnTrust(server, tool)) return { grantedBy: 'read-only on a trusted server' };

      const key = `${server.name}/${tool.name}`;
      if (this.flags.allow.some((pattern) => matchesGlob(pattern, key))) {
        const toolChanges = differences(this.#firstListed.get(key) ?? tool, tool);
        return toolChanges.length ? { toolChanges } : { grantedBy: '--allow' };
      }
      const revoked = forThisEntry.at(-1) ?? allowed.at(-1);
      if (!revoked) return {};
      return { hasEntryChanged: !forThisEntry.length, toolChanges: differences(asListed(revoked.definition), tool) };
    };
  }

  /** Asks at most one question, whatever the number of reasons for it. */
  async decide(call: ProposedCall, signal: AbortSignal): Promise<Decision> {
    const { server, tool, hasUnknownOutcome } = call;
    const forConversation = call.conversationPermissions.read();
    const permissionFor = this.toolPermissions(server, forConversation);
    const { grantedBy, hasEntryChanged, toolChanges = [] } = permissionFor(tool);
    const origins = originsOf(
      call.sources.map((source) => source.server),
      server,
    );
    const wasLocal = isLocal(server);
    const flowsFrom = wasLocal ? [] : this.#originsNeedingConsent(origins, server, forConversation);
    if (grantedBy && !flowsFrom.length && !hasUnknownOutcome) {
      if (wasLocal) recordHeldData(server, origins);
      return { isAllowed: true, reason: grantedBy };
    }

    const unchangedOthers = (this.#lastListed.get(server.name) ?? []).filter(
      (other) => other.name !== tool.name && !permissionFor(other).toolChanges?.length,
    );
    const mayGetFlows = flowsFrom.length > 0 || this.#lastListed.size > 1;
    const question: CallQuestion = {
      ...call,
      needsPermission: !grantedBy,
      changes: hasEntryChanged ? [`the server's entry in ${server.source}`, ...toolChanges] : toolChanges,
      flowsFrom,
      toolSet: [tool, ...unchangedOthers].filter((one) => !isAlwaysAsked(server, one)),
      offersLocal: mayGetFlows && !wasLocal && runsOnThisComputer(server),
    };
    if (!this.#user) return { isAllowed: false, reason: explainWhatIsMissing(question) };
    const answer = await this.#user.approveCall(question, signal);
    if (!answer.isAllowed)
      return { isAllowed: false, reason: `The user said no${answer.reason ? `: ${answer.reason}` : '.'}` };

    for (const grant of answer.grants) saveGrant(grant, question);
    if (wasLocal || answer.grants.includes('local')) recordHeldData(server, origins);
    return { isAllowed: true, reason: 'the user' };
  }

  #originsNeedingConsent(origins: Origin[], server: ServerConfig, forConversation: Permissions): Origin[] {
    const flows = [...savedPermissions.read().flows, ...forConversation.flows];
    return origins.filter((from) => {
      const isAllowedByFlag = this.flags.allowFlow.some((glob) => matchesGlob(glob, `${from.name}:${server.name}`));
      const isAllowedByAnswer = flows.some((flow) => isSameServer(flow.from, from) && isSameServer(flow.to, server));
      return !isAllowedByFlag && !isAllowedByAnswer;
    });
  }
}

/** What was allowed for any version of the server's entry, by the tool's name. */
function allowedToolsOf(server: ServerConfig, forConversation: Permissions): Map<string, AllowedTool[]> {
  const saved = savedPermissions.read();
  const byName = new Map<string, AllowedTool[]>();
  const add = (allowed: AllowedTool): void => {
    const { name } = allowed.definition;
    if (mayBeSameEntry(allowed.server, server)) byName.set(name, [...(byName.get(name) ?? []), allowed]);
  };
  const isFromItsFile = ({ source }: SavedTool): boolean => source === server.source;
  for (const { server: owner, definitions } of saved.toolSets)
    for (const definition of definitions)
      add({ server: owner, definition, grantedBy: 'saved permission', isInSet: true });
  for (const one of saved.tools.filter(isFromItsFile)) add({ ...one, grantedBy: 'saved permission' });
  for (const one of forConversation.tools) add({ ...one, grantedBy: FOR_THIS_CONVERSATION });
  return byName;
}
