import type { Tool } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../../client/config/server.ts';
import { offersTool } from '../../client/config/server.ts';
import { fingerprint } from '../../client/json.ts';

export interface Definition {
  tool: Tool;
  fingerprint: string;
}

/** All that a server tells a model about itself. */
export interface Definitions {
  instructions: string;
  /** By the tool's own name. */
  tools: Map<string, Definition>;
}

/** One difference between what is accepted and what a server offers. */
export interface DefinitionChange {
  /** Stands for both sides, so that an owner accepts only the difference that they saw. */
  key: string;
  /** Absent for the instructions. */
  name?: string;
  before: Tool | string | undefined;
  after: Tool | string | undefined;
}

export function definitionsOf(instructions: string, tools: Tool[]): Definitions {
  return { instructions, tools: new Map(tools.map((tool) => [tool.name, { tool, fingerprint: fingerprint(tool) }])) };
}

export function toolsIn({ tools }: Definitions): Tool[] {
  return [...tools.values()].map(({ tool }) => tool);
}

export function isAccepted(pins: Definitions, offered: Definitions, name: string): boolean {
  const pinned = pins.tools.get(name);
  return pinned !== undefined && pinned.fingerprint === offered.tools.get(name)?.fingerprint;
}

export function changesBetween(pins: Definitions, offered: Definitions, config: ServerConfig): DefinitionChange[] {
  const names = [...new Set([...offered.tools.keys(), ...pins.tools.keys()])];
  const changes: Omit<DefinitionChange, 'key'>[] = names
    .filter((name) => offersTool(config, name) && !isAccepted(pins, offered, name))
    .map((name) => ({ name, before: pins.tools.get(name)?.tool, after: offered.tools.get(name)?.tool }));
  if (pins.instructions !== offered.instructions)
    changes.unshift({ before: pins.instructions, after: offered.instructions });
  return changes.map((change) => ({ ...change, key: fingerprint(change) }));
}

export function withChanges(pins: Definitions, changes: DefinitionChange[]): Definitions {
  const tools = new Map(toolsIn(pins).map((tool) => [tool.name, tool]));
  let { instructions } = pins;
  for (const { name, after } of changes) {
    if (name === undefined) instructions = after as string;
    else if (after) tools.set(name, after as Tool);
    else tools.delete(name);
  }
  return definitionsOf(instructions, [...tools.values()]);
}
