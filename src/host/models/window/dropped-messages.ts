import type { ModelMessage } from 'ai';
import { sha256 } from '../../../base/secrets.ts';
import { partsOf, toolsText, wordsOf } from '../message-text.ts';
import type { ModelRequest } from '../request.ts';
import { estimateTokens, fewestTokens } from '../tokens.ts';

/** No server's context is smaller than this. */
export const SMALLEST_CONTEXT = 2000;
/** Covers what a chat template adds to one request and not to the next. */
const SLACK = 50;

/** The text of a request, message by message. */
export interface Prompt {
  texts: string[];
  tools: string;
  reasoning: string;
}

export function promptOf({ system = '', tools = [] }: ModelRequest, sent: ModelMessage[]): Prompt {
  const said = (message: ModelMessage): string =>
    partsOf(message)
      .flatMap((part) => (part.type === 'reasoning' ? [] : wordsOf(part)))
      .join('\n');
  const reasoning = sent.flatMap(partsOf).filter(({ type }) => type === 'reasoning');
  return { texts: [system, ...sent.map(said)], tools: toolsText(tools), reasoning: reasoning.map(wordsOf).join('\n') };
}

const keyOf = (tools: string, texts: string[]): string => sha256(JSON.stringify([tools, texts]));

/** Ollama cuts a prompt to its context, or to one token less. */
const looksLikeContextSize = (tokens: number): boolean =>
  tokens >= SMALLEST_CONTEXT && [tokens, tokens + 1].some((count) => Number.isInteger(Math.log2(count)));

/** The fewest tokens that a server would count if it dropped old messages: it keeps the latest, and as many as fit. */
function fewestKept([system = '', ...messages]: string[], tools: string, room: number): number {
  let kept = system + (messages.pop() ?? '');
  // The estimate can be half of the real count.
  let left = room / 2 - estimateTokens(kept + tools);
  for (const text of messages.reverse()) {
    left -= estimateTokens(text);
    if (left < 0) break;
    kept += text;
  }
  // Templates write tools more briefly than JSON does.
  return Math.min(fewestTokens(kept) + fewestTokens(tools) / 2, SMALLEST_CONTEXT / 2);
}

/** Tells from the usage that a server reports whether it read all of a prompt. Ollama counts only what it kept. */
export class DroppedMessages {
  #previous: { key: string; length: number; reported: number } | undefined;
  #hasCountedAll = false;
  /** Some servers report a fixed number, or leave out what was cached. */
  #miscounts = false;

  /** Whether part of the prompt was dropped. `isOllama` says that the usage can be trusted. */
  check(prompt: Prompt, reported: number, isOllama: boolean): boolean {
    if (!reported) return false;
    const { texts, tools } = prompt;
    const before = this.#previous?.reported ?? 0;
    const fewest = this.#fewestFor(prompt);
    this.#previous = { key: keyOf(tools, texts), length: texts.length, reported };
    const estimated = estimateTokens(texts.join('') + tools);
    if (looksLikeContextSize(reported) && estimated > reported * 1.1) return true;
    if (reported >= fewest) {
      this.#hasCountedAll = true;
      return false;
    }
    const fitsAnywhere = Math.max(estimated, fewest) < SMALLEST_CONTEXT;
    this.#miscounts ||= fitsAnywhere || reported < fewestKept(texts, tools, Math.max(before, SMALLEST_CONTEXT));
    if (fitsAnywhere) return false;
    if (isOllama) return true;
    if (this.#miscounts) return false;
    return reported >= SMALLEST_CONTEXT || (this.#hasCountedAll && reported !== before);
  }

  /** If the prompt only adds to the previous one, that one's exact count makes this much closer to the truth. */
  #fewestFor({ texts, tools, reasoning }: Prompt): number {
    const fewest = fewestTokens(texts.join(''));
    const previous = this.#previous;
    if (!previous || previous.key !== keyOf(tools, texts.slice(0, previous.length))) return fewest;
    const added = fewestTokens(texts.slice(previous.length).join(''));
    // A template may leave out reasoning that it counted before.
    return Math.max(fewest, previous.reported + added - 2 * estimateTokens(reasoning) - SLACK);
  }
}
