import type { Tool } from '@modelcontextprotocol/client';
import { matchesGlob } from '../../base/glob.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import { fingerprint, type JsonObject, leavesOf } from '../../client/json.ts';
import type { StateFile } from '../home.ts';
import {
  identityOf,
  isSameServer,
  type Permissions,
  type SavedTool,
  type ServerIdentity,
  savedPermissions,
} from './saved-permissions.ts';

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
  flowsFrom: ServerIdentity[];
}

export type CallAnswer =
  { isAllowed: true; saveTool?: boolean; saveFlows?: boolean } | { isAllowed: false; reason: string };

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

export class Consent {
  readonly flags: AllowFlags;
  readonly #user: CallApprover | undefined;
  /** `--allow` covers a tool as it was first listed, not as its server rewrites it later. */
  readonly #firstListed = new Map<string, Tool>();

  constructor(flags: AllowFlags, user: CallApprover | undefined) {
    this.flags = flags;
    this.#user = user;
  }

  rememberListing(server: ServerConfig, tools: Tool[]): void {
    for (const tool of tools) {
      const key = `${server.name}/${tool.name}`;
      if (!this.#firstListed.has(key)) this.#firstListed.set(key, tool);
    }
  }

  /** What allows the tool to run without a question or, if nothing does, which changes revoked its permission. */
  permissionFor(server: ServerConfig, tool: Tool): { grantedBy?: string; changes: string[] } {
    const saved = savedPermissions.read().tools.find((one) => isAbout(one, server, tool));
    const changes = saved ? differences(saved.definition, tool) : [];
    if (saved && !isSameServer(saved.server, server)) changes.unshift(`the server's entry in ${server.source}`);
    if (saved && !changes.length) return { grantedBy: 'saved permission', changes };
    if (server.isTrusted && tool.annotations?.readOnlyHint === true) {
      return { grantedBy: 'read-only on a trusted server', changes: [] };
    }

    const key = `${server.name}/${tool.name}`;
    if (!this.flags.allow.some((pattern) => matchesGlob(pattern, key))) return { changes };
    const rewritten = differences(this.#firstListed.get(key) ?? tool, tool);
    return rewritten.length ? { changes: rewritten } : { grantedBy: '--allow', changes: [] };
  }

  /** Asks at most one question, whatever the number of reasons for it. */
  async decide(call: ProposedCall, signal: AbortSignal): Promise<Decision> {
    const { server, tool } = call;
    const { grantedBy, changes } = this.permissionFor(server, tool);
    const flowsFrom = this.#flowsNeedingConsent(call);
    if (grantedBy && !flowsFrom.length && !call.hasUnknownOutcome) return { isAllowed: true, reason: grantedBy };

    const question = { ...call, needsPermission: !grantedBy, changes, flowsFrom };
    if (!this.#user) return { isAllowed: false, reason: explainWhatIsMissing(question) };
    const answer = await this.#user.approveCall(question, signal);
    if (!answer.isAllowed)
      return { isAllowed: false, reason: `The user said no${answer.reason ? `: ${answer.reason}` : '.'}` };

    if (answer.saveTool || answer.saveFlows) {
      savedPermissions.update((saved) => {
        if (answer.saveFlows) saved.flows.push(...flowsFrom.map((from) => ({ from, to: identityOf(server) })));
        if (!answer.saveTool) return;
        saved.tools = saved.tools.filter((one) => !isAbout(one, server, tool));
        saved.tools.push({ server: identityOf(server), source: server.source, definition: tool });
      });
    }
    return { isAllowed: true, reason: 'the user' };
  }

  #flowsNeedingConsent({ server, sources }: ProposedCall): ServerIdentity[] {
    const { flows } = savedPermissions.read();
    const sourceServers = new Map(sources.map((source) => [source.server.fingerprint, source.server]));
    return [...sourceServers.values()].filter(
      (from) =>
        !isSameServer(from, server) &&
        !this.flags.allowFlow.some((pattern) => matchesGlob(pattern, `${from.name}:${server.name}`)) &&
        !flows.some((flow) => isSameServer(flow.from, from) && isSameServer(flow.to, server)),
    );
  }
}

function isAbout(saved: SavedTool, server: ServerConfig, tool: Tool): boolean {
  return saved.server.name === server.name && saved.source === server.source && saved.definition.name === tool.name;
}

function differences(before: unknown, after: unknown): string[] {
  if (fingerprint(before) === fingerprint(after)) return [];
  const [old, now] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  const show = (value: unknown): string => JSON.stringify(value) ?? 'nothing';
  const changed = [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => show(old.get(path)) !== show(now.get(path)))
    .map((path) => `${path}: ${show(old.get(path))} → ${show(now.get(path))}`);
  // Definitions that differ can still have the same paths and values.
  return changed.length ? changed : ['the shape of its definition'];
}

function explainWhatIsMissing({
  server,
  tool,
  needsPermission,
  changes,
  flowsFrom,
  hasUnknownOutcome,
}: CallQuestion): string {
  const reasons = ['There is no terminal to ask the user.'];
  if (changes.length) reasons.push(`Its permission was revoked, because this changed: ${changes.join('; ')}.`);
  else if (needsPermission) reasons.push(`It needs --allow ${server.name}/${tool.name}.`);
  for (const { name } of flowsFrom) {
    reasons.push(`The conversation holds data from ${name}, so it needs --allow-flow ${name}:${server.name}.`);
  }
  if (hasUnknownOutcome)
    reasons.push('An earlier call of it may have been carried out, so it is not sent again unasked.');
  return reasons.join(' ');
}
