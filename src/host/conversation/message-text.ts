import type { ModelMessage, ToolResultPart } from 'ai';
import type { Image } from '../content.ts';

export type MessagePart = Exclude<ModelMessage['content'], string>[number];

export function partsOf({ content }: ModelMessage): MessagePart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

/** What the user or the model said, without calls, results and reasoning. */
export function textOf(message: ModelMessage): string {
  return partsOf(message)
    .flatMap((part) => (part.type === 'text' ? part.text : []))
    .join('\n');
}

export function resultText({ output }: ToolResultPart): string {
  if (output.type === 'content') return output.value.flatMap((item) => ('text' in item ? item.text : [])).join('\n');
  return 'value' in output ? String(output.value) : '';
}

export function resultImages({ output }: ToolResultPart): Image[] {
  const items = output.type === 'content' ? output.value : [];
  return items.flatMap((item) => (item.type === 'image-data' ? { data: item.data, mediaType: item.mediaType } : []));
}
