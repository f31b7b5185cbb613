import { formatCount } from '../../base/text.ts';
import { Failure, type Finding, warning } from '../../client/failures/failure.ts';
import { stopwatch } from '../../client/timing.ts';
import { compact, takeOutImages } from '../context/compaction.ts';
import { ContextMeter } from '../context/meter.ts';
import { tokensOfMessages } from '../context/size.ts';
import type { Reply } from '../models/model.ts';
import { ContextOverflow } from '../models/provider-failure.ts';
import type { Host } from './host.ts';
import { MIN_ROOM, type Plan, planRequest } from './plan.ts';

/** How much of what was refused as too long the next request may hold. */
const SHARE_OF_REFUSED = 0.6;
const MAX_REFUSALS = 12;

const hasNoRoom = ({ fixed, use }: Plan): boolean => fixed >= use.window;

function noRoom({ fixed, use }: Plan): Failure {
  return new Failure(
    'model',
    `The instructions and tools take about ${formatCount(fixed)} tokens, which leaves too few of the model's ${formatCount(use.window)} for a conversation.`,
    'Use a model with a larger context, fewer servers, shorter instructions, or --no-instructions.',
  );
}

function guessedWindow({ use }: Plan): Finding {
  const message = `A request was refused as too long, so Ringi keeps within about ${formatCount(use.window)} tokens until /clear.`;
  return warning('model', message, 'If you know the limit, give --context-window.');
}

/** Makes sure that the next request is smaller than the refused one. Returns whether that took a guess at the window. */
async function learnFromRefusal(host: Host, plan: Plan, signal: AbortSignal): Promise<boolean> {
  const hasNamedLimit = (await host.model.contextWindow(signal)) < plan.statedWindow;
  // The limit may be one of bytes, such as a proxy's, which says nothing of how many tokens the model takes.
  if (hasNamedLimit || takeOutImages(host)) return false;
  // A request for a summary is no larger than the conversation or its room either.
  const messages = Math.min(plan.room, tokensOfMessages(host.conversation.messages));
  const canShrinkMessages = messages > MIN_ROOM;
  host.meter.keepWithin(
    canShrinkMessages ? plan.fixed + SHARE_OF_REFUSED * messages : SHARE_OF_REFUSED * (plan.fixed + messages),
  );
  return true;
}

/** Runs the work again, with less room each time, while the model refuses one of its requests as too long. */
async function retryingWhileTooLong<Result>(
  host: Host,
  signal: AbortSignal,
  work: (plan: Plan) => Promise<Result>,
): Promise<Result> {
  let hasGuessed = false;
  let plan = await planRequest(host, signal);
  for (let refusals = 1; ; refusals++) {
    if (hasNoRoom(plan)) throw noRoom(plan);
    try {
      const result = await work(plan);
      if (hasGuessed) host.emit({ type: 'finding', server: '', finding: guessedWindow(plan) });
      return result;
    } catch (error) {
      if (!(error instanceof ContextOverflow)) throw error;
      hasGuessed = (await learnFromRefusal(host, plan, signal)) || hasGuessed;
      plan = await planRequest(host, signal);
      if (refusals < MAX_REFUSALS && !(hasGuessed && hasNoRoom(plan))) continue;
      // No guess helped, so none is kept, and the provider's own words are the best account.
      host.meter = new ContextMeter();
      throw error;
    }
  }
}

/** For `/compact`. */
export function compactNow(host: Host, focus: string, signal: AbortSignal): Promise<void> {
  return retryingWhileTooLong(host, signal, ({ room }) => compact(host, { room, focus }, signal));
}

/** Gets the model's next reply. It compacts first if the context is nearly full, and again if the model says it is. */
export function nextReply(host: Host, signal: AbortSignal): Promise<Reply & Pick<Plan, 'builtIn'>> {
  const { model, meter, conversation, emit } = host;
  return retryingWhileTooLong(host, signal, async (plan) => {
    const isFull = tokensOfMessages(conversation.messages) > plan.room;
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
