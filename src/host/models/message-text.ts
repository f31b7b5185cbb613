import type { ModelMessage, ToolResultPart } from 'ai';
import type { Image } from '../content.ts';
import type { OfferedTool } from './request.ts';

type MessagePart = Exclude<ModelMessage['content'], string>[number];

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

/** All the text that a model reads in the part. */
export function wordsOf(part: MessagePart): string {
  if (part.type === 'tool-result') return resultText(part);
  if (part.type === 'tool-call') return JSON.stringify(part.input);
  return 'text' in part ? part.text : '';
}

export function countImages(part: MessagePart): number {
  return part.type === 'tool-result' ? resultImages(part).length : Number(part.type === 'image');
}

export function hasImages(message: ModelMessage): boolean {
  return partsOf(message).some(countImages);
}

export function toolsText(tools: OfferedTool[]): string {
  return JSON.stringify(tools.map(({ name, description, schema }) => [name, description, schema]));
}
