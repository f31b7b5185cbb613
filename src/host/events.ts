import { formatCount } from '../base/text.ts';
import type { JsonObject } from '../client/json.ts';
import type { ConnectionEvent } from '../client/options.ts';

export interface Usage {
  input: number;
  output: number;
}

export function usageText({ input, output }: Usage): string {
  return `${formatCount(input)} tokens in, ${formatCount(output)} out`;
}

/** What the host reports, for the terminal to show and the trace to record. The host itself prints nothing. */
export type HostEvent =
  | ConnectionEvent
  | { type: 'thinking' }
  | { type: 'text'; text: string }
  | { type: 'model'; model: string; calls: number; usage: Usage; ms: number }
  | { type: 'approval'; server: string; tool: string; isAllowed: boolean; reason: string; ms: number }
  | { type: 'call'; id: string; server: string; tool: string; input: JsonObject }
  | { type: 'progress'; id: string; progress: number; total?: number; message?: string }
  | { type: 'result'; id: string; server: string; tool: string; isError: boolean; text: string; ms: number }
  /** What a server asked of the host, and what it was given. */
  | { type: 'answer'; server: string; request: 'form' | 'url' | 'sampling'; outcome: string; sent?: unknown };

export type Emit = (event: HostEvent) => void;
