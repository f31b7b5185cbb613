import type { ModelMessage } from 'ai';
import { countImages, partsOf, toolsText, wordsOf } from '../models/message-text.ts';
import type { OfferedTool } from '../models/model.ts';
import { estimateTokens } from '../models/tokens.ts';

/** About what providers count for a screenshot. What a tall one's pieces add shows in the usage that they report. */
const IMAGE_TOKENS = 1600;
/** For the role, the tool's name, the ids and the markers around each part. */
const MARKER_TOKENS = 15;

const counted = new WeakMap<ModelMessage, number>();

function tokensOfMessage(message: ModelMessage): number {
  const tokens =
    counted.get(message) ??
    partsOf(message).reduce(
      (sum, part) => sum + MARKER_TOKENS + estimateTokens(wordsOf(part)) + IMAGE_TOKENS * countImages(part),
      0,
    );
  counted.set(message, tokens);
  return tokens;
}

export function tokensOfMessages(messages: ModelMessage[]): number {
  return messages.reduce((sum, message) => sum + tokensOfMessage(message), 0);
}

export function tokensOfTools(tools: OfferedTool[]): number {
  return estimateTokens(toolsText(tools));
}
