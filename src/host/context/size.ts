import type { ModelMessage } from 'ai';
import { countImages, partsOf, toolsText, wordsOf } from '../models/message-text.ts';
import type { OfferedTool } from '../models/model.ts';
import { estimateTokens } from '../models/tokens.ts';

/** About what providers count for a screenshot. What a tall one's pieces add shows in the usage that they report. */
const IMAGE_TOKENS = 1600;
/** For the role, the tool's name, the ids and the markers around each part. */
const MARKER_TOKENS = 15;

const messageTokens = new WeakMap<ModelMessage, number>();

function tokensOfMessage(message: ModelMessage): number {
  const tokens =
    messageTokens.get(message) ??
    partsOf(message).reduce(
      (sum, part) => sum + MARKER_TOKENS + estimateTokens(wordsOf(part)) + IMAGE_TOKENS * countImages(part),
      0,
    );
  messageTokens.set(message, tokens);
  return tokens;
}

export function tokensOfMessages(messages: ModelMessage[]): number {
  return messages.reduce((sum, message) => sum + tokensOfMessage(message), 0);
}

interface Size {
  characters: number;
  tokens: number;
}

const toolSizes = new WeakMap<OfferedTool, Size>();

/** Planning one request asks this of many selections of the same tools, so each tool is measured once. */
export function sizeOfTools(tools: OfferedTool[]): Size {
  const sum = { characters: 0, tokens: 0 };
  for (const tool of tools) {
    const size = toolSizes.get(tool) ?? sizeOf(toolsText([tool]));
    toolSizes.set(tool, size);
    sum.characters += size.characters;
    sum.tokens += size.tokens;
  }
  return sum;
}

function sizeOf(text: string): Size {
  return { characters: text.length, tokens: estimateTokens(text) };
}
