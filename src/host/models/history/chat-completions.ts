import type { ModelMessage } from 'ai';
import type { Image } from '../../content.ts';
import { resultImages, resultText } from '../message-text.ts';
import { userMessage } from '../messages.ts';
import type { AssistantPart } from './portable.ts';

/** What a server has turned out to ask for. Others refuse it, or would read it for nothing. */
export interface Needs {
  needsReasoning: boolean;
  needsAlternation: boolean;
}

/** Chat Completions takes only text as a tool's result, and would be sent an image's base64 as that text. */
function withImagesInOwnMessage(message: ModelMessage): ModelMessage[] {
  if (message.role !== 'tool') return [message];
  const images: Image[] = [];
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result' || part.output.type !== 'content') return part;
    images.push(...resultImages(part));
    return { ...part, output: { type: 'text' as const, value: resultText(part) } };
  });
  const text = 'These images are part of the tool results above. They are not from the user.';
  return [{ ...message, content }, ...(images.length ? [userMessage({ text, images })] : [])];
}

/** For Gemini behind this API, the SDK stores a call's signature under one name and sends it from another. */
function withSignature(part: AssistantPart): AssistantPart {
  if (part.type !== 'tool-call') return part;
  const google = part.providerOptions?.['openai-compatible'];
  return google ? { ...part, providerOptions: { google } } : part;
}

function withReasoning(message: ModelMessage, { needsReasoning }: Needs): ModelMessage {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  const content = message.content.map(withSignature);
  const lacksReasoning = needsReasoning && !content.some((part) => part.type === 'reasoning' && part.text);
  return { ...message, content: lacksReasoning ? [{ type: 'reasoning', text: '(not kept)' }, ...content] : content };
}

/** The chat templates of Gemma and Mistral refuse two turns of one side in a row, which a cancelled turn leaves. */
function alternating(messages: ModelMessage[]): ModelMessage[] {
  return messages.flatMap((message, index) => {
    const before = messages[index - 1]?.role ?? 'assistant';
    if (message.role === 'user' && before !== 'assistant')
      return [{ role: 'assistant', content: '(no answer)' }, message];
    if (message.role === 'assistant' && before === 'assistant') return [{ role: 'user', content: '(go on)' }, message];
    return [message];
  });
}

export function forChatCompletions(stored: ModelMessage[], needs: Needs): ModelMessage[] {
  const messages = stored.flatMap(withImagesInOwnMessage).map((message) => withReasoning(message, needs));
  return needs.needsAlternation ? alternating(messages) : messages;
}
