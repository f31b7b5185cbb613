import type { ModelMessage } from 'ai';
import { warning } from '../../client/failures/failure.ts';
import { stopwatch } from '../../client/timing.ts';
import { howToRead } from '../conversation/parts.ts';
import type { Host } from '../loop/host.ts';
import { tokensOfMessages } from './size.ts';
import { summarize, transcriptOf } from './summary.ts';
import { cutToFit, firstPart, withoutOldResults } from './trimming.ts';

/** Shares of the room that the messages have. After a summary they add up to less than all of it, however they fall. */
const SHARES = { goal: 1 / 2, newest: 1 / 2, recent: 1 / 4, call: 1 / 8, summary: 1 / 8, request: 1 / 6 };
const MAX_SUMMARY_TOKENS = 3000;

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
  { room, focus = '' }: CompactionOptions,
  signal: AbortSignal,
): Promise<ModelMessage[]> {
  const { conversation } = host;
  const transcript = transcriptOf(conversation, earlier);
  const summaryTokens = Math.min(MAX_SUMMARY_TOKENS, Math.floor(room * SHARES.summary));
  const pieceTokens = Math.floor(room * (1 - 2 * SHARES.summary));
  const summary = await summarize(host, transcript, { pieceTokens, summaryTokens, focus }, signal);
  const place = conversation.keep({ text: transcript });
  const note = `[Today is ${new Date().toDateString()}. Our earlier messages were taken out to make room. To read them again, ${howToRead(place)}. Summarize them.]`;
  return [
    { role: 'user', content: note },
    { role: 'assistant', content: summary },
  ];
}

function repeatedRequest({ conversation }: Host, room: number): ModelMessage {
  const request = firstPart(conversation, conversation.lastExchange.request, Math.floor(room * SHARES.request));
  return {
    role: 'user',
    content: `[This was my last message. Do not repeat what you have done about it.]\n${request}`,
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
  // What the model has yet to answer has to stay, however large it is.
  const unanswered = last.role === 'assistant' ? 0 : tokensOfMessages([newest]) + room * SHARES.call;
  const fits = tokensOfMessages(messages) <= Math.max(room * SHARES.goal, unanswered + room * SHARES.summary);
  const recentTokens = Math.max(Math.min(room, before) * SHARES.recent, unanswered);
  const summarized = fits && focus === undefined ? 0 : startOfRecent(messages, recentTokens);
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
