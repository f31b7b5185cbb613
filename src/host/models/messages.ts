import type { ImagePart, ModelMessage, ToolResultPart, UserModelMessage } from 'ai';
import { type Block, type Content, contentOf } from '../content.ts';
import type { Provider } from './choice.ts';

function imageParts(images: Content['images']): ImagePart[] {
  return images.map(({ data, mediaType }) => ({ type: 'image', image: data, mediaType }));
}

export function userMessage({ text, images }: Content): UserModelMessage {
  return { role: 'user', content: images.length ? [{ type: 'text', text }, ...imageParts(images)] : text };
}

export function toMessage(role: 'user' | 'assistant', blocks: Block[]): ModelMessage {
  const content = contentOf(blocks);
  return role === 'user' ? userMessage(content) : { role, content: content.text };
}

export function toolResult(
  call: { id: string; name: string },
  { text, images }: Content,
  isError: boolean,
): ToolResultPart {
  // Only some providers' formats have a flag for an error, so the text says it too.
  const value = isError ? `Error: ${text}` : text;
  const output: ToolResultPart['output'] = images.length
    ? {
        type: 'content',
        value: [{ type: 'text', text: value }, ...images.map((image) => ({ type: 'image-data' as const, ...image }))],
      }
    : { type: isError ? 'error-text' : 'text', value };
  return { type: 'tool-result', toolCallId: call.id, toolName: call.name, output };
}

export function forProvider(provider: Provider, messages: ModelMessage[]): ModelMessage[] {
  if (provider === 'openai-compatible') return messages.flatMap(withImagesInOwnMessage);
  if (provider !== 'anthropic') return messages;
  // Each turn sends the whole conversation again, and Anthropic caches it only up to a message that asks for that.
  const cached = { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };
  return messages.map((message, index) => (index === messages.length - 1 ? { ...message, ...cached } : message));
}

/** Chat Completions takes only text as a tool's result, and would be sent an image's base64 as that text. */
function withImagesInOwnMessage(message: ModelMessage): ModelMessage[] {
  if (message.role !== 'tool') return [message];
  const images: Content['images'] = [];
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result' || part.output.type !== 'content') return part;
    images.push(...part.output.value.filter((item) => item.type === 'image-data'));
    const value = part.output.value.flatMap((item) => (item.type === 'text' ? item.text : [])).join('\n');
    return { ...part, output: { type: 'text' as const, value } };
  });
  const text = 'These images are part of the tool results above. They are not from the user.';
  return [{ ...message, content }, ...(images.length ? [userMessage({ text, images })] : [])];
}
