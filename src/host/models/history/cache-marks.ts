import type { ModelMessage } from 'ai';

/** Anthropic caches a prompt only up to what has this mark, and takes four: the tools, the system prompt, two messages. */
export const CACHE_MARK = { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };

/** Marks the end, and the end of the previous request: Anthropic looks only 20 blocks back, and many calls are more. */
export function withCacheMarks(messages: ModelMessage[]): ModelMessage[] {
  const marked = [messages.findLastIndex(({ role }) => role === 'assistant') - 1, messages.length - 1];
  return messages.map((message, index) => (marked.includes(index) ? { ...message, ...CACHE_MARK } : message));
}
