import { counted, formatCount } from '../base/text.ts';
import type { JsonObject } from '../client/json.ts';
import type { ConnectionEvent } from '../client/options.ts';

export interface Usage {
  input: number;
  output: number;
  /** The part of `input` that the provider read from its cache. */
  cached?: number;
}

/** With a `sign` of -1, what was used since `other`. */
export function addUsage(one: Usage, other: Usage, sign = 1): Usage {
  const sum = (key: keyof Usage): number => (one[key] ?? 0) + sign * (other[key] ?? 0);
  return { input: sum('input'), output: sum('output'), cached: sum('cached') };
}

export function usageText({ input, output, cached }: Usage): string {
  return `${formatCount(input)} tokens in${cached ? ` (${formatCount(cached)} cached)` : ''}, ${formatCount(output)} out`;
}

export function compactionText({ before, after, summarized }: Extract<HostEvent, { type: 'compaction' }>): string {
  const how = summarized ? `summarizing ${counted(summarized, 'message')}` : 'taking out results';
  return `from about ${formatCount(before)} to ${formatCount(after)} tokens, by ${how}`;
}

/** What the host reports, for the terminal to show and the trace to record. The host itself prints nothing. */
export type HostEvent =
  | ConnectionEvent
  | { type: 'thinking' }
  | { type: 'compacting' }
  /** The sizes are estimated tokens, and `summarized` is a number of messages. */
  | { type: 'compaction'; before: number; after: number; summarized: number; ms: number }
  | { type: 'text'; text: string }
  | { type: 'model'; model: string; calls: number; usage: Usage; ms: number }
  | { type: 'approval'; server: string; tool: string; isAllowed: boolean; reason: string; ms: number }
  | { type: 'call'; id: string; server: string; tool: string; input: JsonObject }
  | { type: 'progress'; id: string; progress: number; total?: number; message?: string }
  /** `number` is that of the stored result. */
  | {
      type: 'result';
      id: string;
      server: string;
      tool: string;
      isError: boolean;
      text: string;
      number?: number;
      ms: number;
    }
  /** What a server asked of the host, and what it was given. */
  | { type: 'answer'; server: string; request: 'form' | 'url' | 'sampling'; outcome: string; sent?: unknown };

export type Emit = (event: HostEvent) => void;
