// What other apps' settings say of single tools. Each limit only narrows, so any number of them can be combined.
import { matchesGlob } from '../../../base/glob.ts';
import type { GivenEntry } from '../entry-schema.ts';

export interface ToolLimit {
  /** `only` leaves out every tool that the patterns miss. */
  effect: 'only' | 'deny' | 'ask' | 'askUnlessReadOnly';
  patterns: string[];
  /** For a setting outside the entry: the app whose tool names it uses, and what that app calls the server. */
  naming?: { app: 'claude' | 'gemini' | 'vscode'; server: string };
}

const GEMINI_LONGEST_NAME = 63;

/** What the apps call their own tools that do the work of the host's two for resources. */
const RESOURCE_TOOLS = new Map([
  ['list_resources', { claude: 'ListMcpResourcesTool', gemini: 'list_mcp_resources' }],
  ['read_resource', { claude: 'ReadMcpResourceTool', gemini: 'read_mcp_resource' }],
]);

export function claudeServerName(server: string): string {
  return `mcp__${server.replace(/[^\w-]/g, '_')}`;
}

function geminiNames(server: string, tool: string): string[] {
  const full = `${server.startsWith('mcp_') ? '' : 'mcp_'}${server}_${tool}`;
  const valid = full.replace(/[^\w.:-]/g, '_');
  const shown = valid.length > GEMINI_LONGEST_NAME ? `${valid.slice(0, 30)}...${valid.slice(-30)}` : valid;
  return [tool, full, shown, `${server}__${tool}`];
}

function namesOf(tool: string, naming: ToolLimit['naming']): string[] {
  if (!naming) return [tool];
  const { app, server } = naming;
  if (app === 'gemini') return geminiNames(server, tool);
  if (app === 'vscode') return [tool, `${server}/${tool}`];
  const prefix = claudeServerName(server);
  return [prefix, `${prefix}__${tool}`, `${prefix}__${tool.replace(/[^\w-]/g, '_')}`];
}

export function covers({ effect, patterns, naming }: ToolLimit, tool: string): boolean {
  // A server's own tool can have such a name too, so these names never allow.
  const builtIn = naming && naming.app !== 'vscode' && effect !== 'only' && RESOURCE_TOOLS.get(tool)?.[naming.app];
  const names = [...namesOf(tool, naming), ...(builtIn ? [builtIn] : [])];
  return names.some((name) => patterns.some((pattern) => matchesGlob(pattern, name)));
}

/** Claude Code and Gemini CLI let a name be followed by arguments in parentheses. */
export function withoutArguments(rule: string): string {
  return rule.split('(')[0] as string;
}

function approvalLimits(mode: GivenEntry['default_tools_approval_mode'], pattern: string): ToolLimit[] {
  if (mode === 'prompt') return [{ effect: 'ask', patterns: [pattern] }];
  if (mode === 'writes') return [{ effect: 'askUnlessReadOnly', patterns: [pattern] }];
  return [];
}

/** An entry's own limits. Where it has several lists of the only tools to use, a tool must be in them all. */
export function readToolLimits(given: GivenEntry): {
  tools?: string[];
  disabledTools: string[];
  toolLimits: ToolLimit[];
} {
  const tables = Array.isArray(given.tools) ? [] : Object.entries(given.tools ?? {});
  const isOmitted = given.omit_tools_from?.includes('direct') && given.omit_tools_from.includes('deferred');
  const [tools, ...otherLists] = [
    Array.isArray(given.tools) ? given.tools : undefined,
    given.enabled_tools,
    // Gemini CLI has no wildcards here, so a pattern includes nothing.
    given.includeTools?.map(withoutArguments).filter((name) => !/[*?]/.test(name)),
    isOmitted ? [] : undefined,
  ].filter((list) => list !== undefined);
  return {
    tools,
    disabledTools: [
      ...(given.disabledTools ?? []),
      ...(given.disabled_tools ?? []),
      ...(given.excludeTools ?? []).map(withoutArguments),
      ...tables.flatMap(([tool, { enabled }]) => (enabled === false ? tool : [])),
    ],
    toolLimits: [
      ...otherLists.map((patterns): ToolLimit => ({ effect: 'only', patterns })),
      ...approvalLimits(given.default_tools_approval_mode, '*'),
      ...tables.flatMap(([tool, table]) => approvalLimits(table.approval_mode, tool)),
    ],
  };
}
