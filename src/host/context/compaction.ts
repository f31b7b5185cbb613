import type { ModelMessage } from 'ai';
import { warning } from '../../client/failures/failure.ts';
import { stopwatch } from '../../client/timing.ts';
import { cutToTokens, howToRead } from '../conversation/parts.ts';
import type { Host } from '../loop/host.ts';
import { hasImages } from '../models/message-text.ts';
import { tokensOfMessages } from './size.ts';
import { summarize, transcriptOf } from './summary.ts';
import { cutToFit, withoutImages, withoutOldResults } from './trimming.ts';

/** Shares of the room that messages have. The last three add up to less than all of it, so a summary always fits. */
const SHARES = {
  /** Old results are taken out until the messages take no more than this. */
  goal: 1 / 2,
  /** The last message is cut to this. */
  newest: 1 / 2,
  /** The latest messages, which stay word for word. */
  recent: 1 / 4,
  /** In place of `recent`, if what the model has yet to answer needs more. */
  unanswered: 2 / 3,
  summary: 1 / 8,
  /** The user's request, where it is repeated after a summary. */
  request: 1 / 6,
};
const MAX_SUMMARY_TOKENS = 3000;
/** How much of each result an automatic summary is made from. The model can read the rest again. */
const RESULT_CHARACTERS = 1000;

export interface CompactionOptions {
  /** The tokens that messages may take, beside the system prompt, the tools and the answer. */
  room: number;
  /** Set if the user asked for a summary, to what it should keep above all, or to ''. */
  focus?: string;
}

/** The index from which messages are kept word for word. It never parts a call from its result. */
function startOfRecent(messages: ModelMessage[], maxTokens: number): number {
  let first = messages.length;
  for (let tokens = 0; first > 0; first--) {
    tokens += tokensOfMessages(messages.slice(first - 1, first));
    if (tokens > maxTokens) break;
  }
  const starts = (['user', 'assistant'] as const).map((role) =>
    messages.findIndex((message, index) => index >= first && message.role === role),
  );
  return starts.find((index) => index >= 0) ?? messages.length;
}

/** The messages that stand for the earlier ones. The summary is the model's, so servers' words in it aren't the user's. */
async function summaryMessages(
  host: Host,
  earlier: ModelMessage[],
  { room, focus }: CompactionOptions,
  signal: AbortSignal,
): Promise<ModelMessage[]> {
  const { conversation } = host;
  const resultCharacters = focus === undefined ? RESULT_CHARACTERS : Infinity;
  const transcript = transcriptOf(conversation, earlier, { resultCharacters, textTokens: Math.floor(room) });
  const summaryTokens = Math.min(MAX_SUMMARY_TOKENS, Math.floor(room * SHARES.summary));
  const pieceTokens = Math.floor(room * (1 - 2 * SHARES.summary));
  const summary = await summarize(host, transcript, { pieceTokens, summaryTokens, focus: focus ?? '' }, signal);
  const place = conversation.keep(transcript);
  const note = `[Today is ${new Date().toDateString()}. Our earlier messages were taken out to make room. To read them again, ${howToRead(place)}. Summarize them.]`;
  return [
    { role: 'user', content: note },
    { role: 'assistant', content: summary },
  ];
}

function repeatedRequest({ conversation }: Host, room: number): ModelMessage {
  const { request } = conversation.lastExchange;
  const start = cutToTokens(request, Math.floor(room * SHARES.request));
  // With no offset, which would send a model that has read on back to the start.
  const rest = start === request ? '' : `…\n[All of it is result ${conversation.keep(request).result}, for read_more.]`;
  return {
    role: 'user',
    content: `[This was my last message. Do not repeat what you have done about it.]\n${start}${rest}`,
  };
}

/**
 * Makes room: old results go first, and only then are older messages summarized. The model can read all of it again,
 * and the conversation's sources and permissions stay as they are.
 */
export async function compact(host: Host, options: CompactionOptions, signal: AbortSignal): Promise<void> {
  const { conversation, emit } = host;
  const { room, focus } = options;
  const original = conversation.messages;
  const last = original.at(-1);
  if (!last) return;
  const elapsed = stopwatch();
  emit({ type: 'compacting' });

  const newest = cutToFit(conversation, last, Math.floor(room * SHARES.newest));
  if (newest !== last && last.role === 'user') {
    const message = "Your message is too long for the model's context. It gets the start, and can read on in parts.";
    emit({ type: 'finding', server: '', finding: warning('model', message, 'For all at once, use a larger model.') });
  }
  let messages = withoutOldResults(conversation, [...original.slice(0, -1), newest], room * SHARES.goal);

  const before = tokensOfMessages(original);
  // What the model has yet to answer stays, unless it and its calls leave no room for a summary.
  const pending = { tool: messages.slice(-2), user: [newest], assistant: [], system: [] }[last.role];
  const unanswered = Math.min(tokensOfMessages(pending), room * SHARES.unanswered);
  const fits = tokensOfMessages(messages) <= Math.max(room * SHARES.goal, unanswered + room * SHARES.recent);
  const recentTokens = Math.max(Math.min(room, before) * SHARES.recent, unanswered);
  const isAsked = focus !== undefined;
  const summarized = fits && !isAsked ? 0 : startOfRecent(isAsked ? original : messages, recentTokens);
  if (summarized) {
    const recent = messages.slice(summarized);
    const isMidRequest = recent.length ? recent[0]?.role !== 'user' : last.role !== 'assistant';
    messages = [
      ...(await summaryMessages(host, original.slice(0, summarized), options, signal)),
      ...(isMidRequest ? [repeatedRequest(host, room)] : []),
      ...recent,
    ];
  }
  conversation.add({ compacted: messages });
  emit({ type: 'compaction', before, after: tokensOfMessages(messages), summarized, ms: elapsed() });
}

/** Takes out the images that the model has seen or, if there are none, the new ones. Returns whether there were any. */
export function takeOutImages({ conversation, emit }: Host): boolean {
  const { messages } = conversation;
  if (!messages.some(hasImages)) return false;
  const spared = messages.slice(0, -1).some(hasImages) ? messages.at(-1) : undefined;
  conversation.add({
    compacted: messages.map((message) => (message === spared ? message : withoutImages(conversation, message))),
  });
  const message = `A request was refused as too large, so ${spared ? 'earlier images are' : 'its images are'} left out.`;
  emit({
    type: 'finding',
    server: '',
    finding: warning('model', message, "If a proxy limits a request's size, raise that limit."),
  });
  return true;
}
