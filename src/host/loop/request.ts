import { formatCount } from '../../base/text.ts';
import { stopwatch } from '../../client/timing.ts';
import { compact } from '../context/compaction.ts';
import { tokensOfMessages, tokensOfTools } from '../context/size.ts';
import type { OfferedTool, Reply } from '../models/model.ts';
import { ContextOverflow } from '../models/provider-failure.ts';
import { estimateTokens } from '../models/tokens.ts';
import { type BuiltInTool, builtInTools } from './built-in-tools.ts';
import type { Host } from './host.ts';
import { systemPrompt } from './system-prompt.ts';

/** The rest of the context is left for the answer. */
const FULL = 0.8;
const SHARE_FOR_TOOLS = 1 / 3;
/** With less room than this, the notes that compaction writes would fill it. */
const LEAST_ROOM = 600;
const MOST_REFUSALS = 6;

/** The next request but for its messages, and how it fills the model's context. */
interface Plan {
  system: string;
  builtIn: BuiltInTool[];
  tools: OfferedTool[];
  /** The estimated tokens of the system prompt and the tools. */
  fixed: number;
  /** The estimated tokens that messages may take. */
  room: number;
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
  const messageTokens = tokensOfMessages(conversation.messages);
  const stated = await model.contextWindow(signal, estimateTokens(system) + tokensOfTools(catalog.all) + messageTokens);
  const window = meter.window(stated);
  catalog.maxTokens = window * SHARE_FOR_TOOLS;
  const builtIn = builtInTools(host);
  const tools = [...builtIn, ...catalog.offered(conversation.foundTools)];
  const fixed = estimateTokens(system) + tokensOfTools(tools);
  const estimated = fixed + messageTokens;
  const room = FULL * meter.capacity(stated, estimated) - fixed;
  return { system, builtIn, tools, fixed, room, use: { tokens: meter.tokens(estimated), window } };
}

function noRoom({ fixed, use }: Plan): ContextOverflow {
  return new ContextOverflow(
    'model',
    `The instructions and tools take about ${formatCount(fixed)} tokens, which leaves too few of the model's ${formatCount(use.window)} for a conversation.`,
    'Use a model with a larger context, fewer servers, or shorter instructions.',
  );
}

/** Runs the work again, with less room each time, while the model refuses one of its requests as too long. */
async function whileTooLong<Result>(
  host: Host,
  signal: AbortSignal,
  work: (plan: Plan) => Promise<Result>,
): Promise<Result> {
  for (let refusals = 1; ; refusals++) {
    const plan = await planRequest(host, signal);
    try {
      return await work(plan);
    } catch (error) {
      if (!(error instanceof ContextOverflow) || refusals === MOST_REFUSALS) throw error;
      if (plan.room < LEAST_ROOM) throw noRoom(plan);
      // A request for a summary can't be larger than the conversation or its room either.
      host.meter.recordRefusal(plan.fixed + Math.min(plan.room, tokensOfMessages(host.conversation.messages)));
    }
  }
}

/** For `/compact`. */
export function compactNow(host: Host, focus: string, signal: AbortSignal): Promise<void> {
  return whileTooLong(host, signal, async (plan) => {
    if (plan.room < LEAST_ROOM) throw noRoom(plan);
    await compact(host, { room: plan.room, focus }, signal);
  });
}

/** Gets the model's next reply. It compacts first if the context is nearly full, and again if the model says it is. */
export function nextReply(host: Host, signal: AbortSignal): Promise<Reply & Pick<Plan, 'builtIn'>> {
  const { model, meter, conversation, emit } = host;
  return whileTooLong(host, signal, async (plan) => {
    const isFull = plan.room >= LEAST_ROOM && tokensOfMessages(conversation.messages) > plan.room;
    if (isFull) await compact(host, { room: plan.room }, signal);
    // Compaction can give `read_more` its first use.
    const { system, tools, builtIn, fixed } = isFull ? await planRequest(host, signal) : plan;
    const { messages } = conversation;
    emit({ type: 'thinking' });
    const elapsed = stopwatch();
    const onText = (text: string): void => emit({ type: 'text', text });
    const reply = await model.reply({ system, messages, tools, signal, onText });
    meter.recordReply(fixed + tokensOfMessages(messages), reply.usage.input);
    emit({ type: 'model', model: model.name, calls: reply.calls.length, usage: reply.usage, ms: elapsed() });
    if (reply.warning) emit({ type: 'finding', server: '', finding: reply.warning });
    return { ...reply, builtIn };
  });
}
