import type { ModelMessage, ToolResultPart } from 'ai';
import type { Conversation } from '../conversation/conversation.ts';
import { cutPart, howToRead, type Place, placeOf, withPlace } from '../conversation/parts.ts';
import { hasImages, resultImages, resultText, textOf } from '../models/message-text.ts';
import { toolResult } from '../models/messages.ts';
import { estimateTokens } from '../models/tokens.ts';
import { tokensOfMessages } from './size.ts';

/** A result that is shorter than this is no larger than the note that would replace it. */
const SHORT_RESULT_TOKENS = 60;

const NO_IMAGES = '\n[Any images in it were left out, since the request has no room for them.]';

/** Where the model can read this again. What no server returned, or format 1 saved, is stored now. */
export function placeToReadAgain(conversation: Conversation, part: ToolResultPart): Place {
  return placeOf(part) ?? conversation.keep(resultText(part), resultImages(part));
}

/** Gives each result that is larger than `maxTokens`, or has images, the text that `replace` returns. */
function replaceResults(
  conversation: Conversation,
  message: ModelMessage,
  maxTokens: number,
  replace: (place: Place, text: string) => string,
): ModelMessage {
  if (message.role !== 'tool') return message;
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result') return part;
    if (estimateTokens(resultText(part)) <= maxTokens && !resultImages(part).length) return part;
    const place = placeToReadAgain(conversation, part);
    const call = { id: part.toolCallId, name: part.toolName };
    return withPlace(
      toolResult(call, { text: replace(place, resultText(part)), images: [] }, part.output.type === 'error-text'),
      place,
    );
  });
  return { ...message, content };
}

/** Takes results out, oldest first, until the messages fit. The last message stays, since the model has yet to see it. */
export function withoutOldResults(
  conversation: Conversation,
  messages: ModelMessage[],
  maxTokens: number,
): ModelMessage[] {
  let tokens = tokensOfMessages(messages);
  return messages.map((message, index) => {
    if (tokens <= maxTokens || index === messages.length - 1) return message;
    const note = (place: Place): string => `[Taken out to make room. To read it again, ${howToRead(place)}.]`;
    const shorter = replaceResults(conversation, message, SHORT_RESULT_TOKENS, note);
    tokens += tokensOfMessages([shorter]) - tokensOfMessages([message]);
    return shorter;
  });
}

/** The start of a text, with how to read the rest if there is more. */
export function firstPart(conversation: Conversation, text: string, maxTokens: number): string {
  return estimateTokens(text) <= maxTokens ? text : cutPart(text, conversation.keep(text), maxTokens, text.length).text;
}

/** Cuts new results, or a new message of the user's, that would fill the context alone. */
export function cutToFit(conversation: Conversation, message: ModelMessage, maxTokens: number): ModelMessage {
  if (message.role === 'assistant' || tokensOfMessages([message]) <= maxTokens) return message;
  if (message.role !== 'tool') {
    const text = firstPart(conversation, textOf(message), maxTokens);
    return { role: 'user', content: typeof message.content === 'string' ? text : text + NO_IMAGES };
  }
  const share = Math.max(SHORT_RESULT_TOKENS, Math.floor(maxTokens / message.content.length) - SHORT_RESULT_TOKENS);
  return replaceResults(conversation, message, share, (place) => {
    const { text, images } = conversation.part(place, share);
    return images.length ? text + NO_IMAGES : text;
  });
}

export function withoutImages(conversation: Conversation, message: ModelMessage): ModelMessage {
  if (!hasImages(message)) return message;
  if (message.role === 'user') return { role: 'user', content: textOf(message) + NO_IMAGES };
  return replaceResults(
    conversation,
    message,
    Infinity,
    (place, text) => `${text}${NO_IMAGES} [To see them, ${howToRead(place)}.]`,
  );
}
