import type { ImagePart, ModelMessage, ToolResultPart, UserModelMessage } from 'ai';
import { type Block, type Content, contentOf, type Image } from '../content.ts';

export function imageParts(images: Image[]): ImagePart[] {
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
