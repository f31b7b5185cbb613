import { sizeOfTools, tokensOfMessages } from '../context/size.ts';
import type { OfferedTool } from '../models/model.ts';
import { estimateTokens } from '../models/tokens.ts';
import { type BuiltInTool, builtInTools } from './built-in-tools.ts';
import type { Host } from './host.ts';
import { systemPrompt } from './system-prompt.ts';

const SHARE_FOR_TOOLS = 1 / 3;
/** With less room than this, the notes that compaction writes would fill it. */
export const MIN_ROOM = 600;

/** The next request but for its messages, and how it fills the model's context. */
export interface Plan {
  system: string;
  builtIn: BuiltInTool[];
  tools: OfferedTool[];
  /** The estimated tokens of the system prompt and the tools. */
  fixed: number;
  /** The estimated tokens that messages may take. */
  room: number;
  statedWindow: number;
  use: ContextUse;
}

export interface ContextUse {
  tokens: number;
  window: number;
}

export function contextText({ tokens, window }: ContextUse): string {
  return `context ${Math.round((100 * tokens) / window)}% full`;
}

/** How many tokens each of that many new results may take: a quarter of the context, and together a half. */
export async function tokensPerResult({ model, meter }: Host, count: number, signal: AbortSignal): Promise<number> {
  return Math.ceil(meter.window(await model.contextWindow(signal)) / Math.max(4, 2 * count));
}

export async function planRequest(host: Host, signal: AbortSignal): Promise<Plan> {
  const { model, meter, servers, catalog, consent, conversation } = host;
  await catalog.refresh(servers.running, model.choice.provider, consent, signal);
  const system = systemPrompt(host);
  const systemTokens = estimateTokens(system);
  const messageTokens = tokensOfMessages(conversation.messages);
  const statedWindow = await model.contextWindow(
    signal,
    systemTokens + sizeOfTools(catalog.all).tokens + messageTokens,
  );
  const window = meter.window(statedWindow);
  catalog.maxTokens = window * SHARE_FOR_TOOLS;
  const builtIn = builtInTools(host);
  const tools = [...builtIn, ...catalog.offered(conversation.foundTools)];
  const fixed = systemTokens + sizeOfTools(tools).tokens;
  const estimated = fixed + messageTokens;
  const room = Math.max(MIN_ROOM, meter.fullAt(statedWindow, estimated) - fixed);
  return { system, builtIn, tools, fixed, room, statedWindow, use: { tokens: meter.count(estimated), window } };
}
