import type { Agent } from '../../audit/actor.ts';
import { toolsFor } from '../../guard/definitions.ts';
import type { Gateway } from '../gateway.ts';

export interface ToolContext {
  gateway: Gateway;
  agent: Agent;
  origin: string;
  /** Aborts when the server starts to shut down. */
  closing: AbortSignal;
}

export const defineTool = toolsFor<ToolContext>();
