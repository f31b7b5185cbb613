import type { ModelMessage } from 'ai';
import { type MessagePart, partsOf, resultImages, resultText } from '../conversation/message-text.ts';
import { imageTokens } from '../models/images/layout.ts';
import type { OfferedTool } from '../models/model.ts';
import { estimateTokens } from '../models/tokens.ts';

/** For the role, the ids and the markers around each part. */
const MARKER_TOKENS = 10;

const counted = new WeakMap<ModelMessage, number>();

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function partTokens(part: MessagePart): number {
  if (part.type === 'tool-result')
    return estimateTokens(resultText(part)) + sum(resultImages(part).map(({ data }) => imageTokens(data)));
  if (part.type === 'tool-call') return estimateTokens(part.toolName + JSON.stringify(part.input));
  if (part.type === 'image') return imageTokens(String(part.image));
  return 'text' in part ? estimateTokens(part.text) : 0;
}

function messageTokens(message: ModelMessage): number {
  const tokens = counted.get(message) ?? sum(partsOf(message).map((part) => MARKER_TOKENS + partTokens(part)));
  counted.set(message, tokens);
  return tokens;
}

export function tokensOfMessages(messages: ModelMessage[]): number {
  return sum(messages.map(messageTokens));
}

export function tokensOfTools(tools: OfferedTool[]): number {
  return estimateTokens(JSON.stringify(tools.map(({ name, description, schema }) => ({ name, description, schema }))));
}
