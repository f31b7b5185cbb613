import { createHash } from 'node:crypto';
import type { ModelMessage } from 'ai';
import { originOf } from './portable.ts';

function withoutThinking(message: ModelMessage): ModelMessage {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  return { ...message, content: message.content.filter(({ type }) => type !== 'reasoning') };
}

/**
 * Claude's thinking is valid only after the very system prompt, tools and messages that it was written after. This
 * drops the rest, and returns the hash of the prompt, for the reply's origin. Anthropic's `drop_block` setting would do
 * the same, but older models and proxies refuse it.
 */
export function withValidThinking(
  systemAndTools: unknown,
  stored: ModelMessage[],
): { messages: ModelMessage[]; prompt: string } {
  const hash = createHash('sha256').update(JSON.stringify(systemAndTools));
  const promptSoFar = (): string => hash.copy().digest('hex').slice(0, 16);
  const messages = stored.map((message) => {
    const sent = originOf(message).prompt === promptSoFar() ? message : withoutThinking(message);
    hash.update(JSON.stringify([sent.role, sent.content]));
    return sent;
  });
  return { messages, prompt: promptSoFar() };
}
