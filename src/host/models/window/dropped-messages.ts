import type { ModelMessage } from 'ai';
import { sha256 } from '../../../base/secrets.ts';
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

function textsIn({ content }: ModelMessage, kind: 'said' | 'reasoning'): string[] {
  if (typeof content === 'string') return kind === 'said' ? [content] : [];
  return content.flatMap((part) => {
    if (kind === 'reasoning') return part.type === 'reasoning' ? part.text : [];
    if (part.type === 'tool-result' && 'value' in part.output)
      return typeof part.output.value === 'string' ? part.output.value : [];
    return part.type === 'text' ? part.text : part.type === 'tool-call' ? JSON.stringify(part.input) : [];
  });
}

export function promptOf({ system = '', tools = [] }: ModelRequest, sent: ModelMessage[]): Prompt {
  return {
    texts: [system, ...sent.map((message) => textsIn(message, 'said').join('\n'))],
    tools: JSON.stringify(tools.map(({ name, description, schema }) => [name, description, schema])),
    reasoning: sent.flatMap((message) => textsIn(message, 'reasoning')).join('\n'),
  };
}

const keyOf = (tools: string, texts: string[]): string => sha256(JSON.stringify([tools, texts]));

/** Ollama cuts a prompt to its context, or to one token less. */
const isUsualContext = (tokens: number): boolean =>
  tokens >= SMALLEST_CONTEXT && [tokens, tokens + 1].some((count) => Number.isInteger(Math.log2(count)));

/** Tells from the usage that a server reports whether it read all of a prompt. Ollama counts only what it kept. */
export class DroppedMessages {
  #previous: { key: string; length: number; reported: number } | undefined;
  /** Some servers report a fixed number, or leave out what was cached. */
  #usage: 'untested' | 'true' | 'false' = 'untested';

  /** Whether part of the prompt was dropped. `isOllama` says that the usage needs no testing. */
  check({ texts, tools, reasoning }: Prompt, reported: number, isOllama: boolean): boolean {
    const previous = this.#previous;
    this.#previous = { key: keyOf(tools, texts), length: texts.length, reported };
    // Templates write tools more briefly than JSON does, and drop reasoning when they like.
    const fewest = fewestTokens(texts.join('')) + fewestTokens(tools) / 2;
    const isContinued = previous && previous.key === keyOf(tools, texts.slice(0, previous.length));
    const fewestSince = isContinued
      ? previous.reported + fewestTokens(texts.slice(previous.length).join('')) - 2 * estimateTokens(reasoning) - SLACK
      : 0;
    const estimated = estimateTokens(texts.join('') + tools);
    const isShort =
      reported < Math.max(fewest, fewestSince) || (isUsualContext(reported) && estimated > reported * 1.1);

    const wouldFit = Math.max(estimated, fewestSince) < SMALLEST_CONTEXT;
    if (this.#usage !== 'false' && !isShort) this.#usage = 'true';
    if (isShort && wouldFit) this.#usage = 'false';
    if (!isShort || wouldFit || !reported) return false;
    if (isOllama) return true;
    if (this.#usage === 'false') return false;
    if (reported >= SMALLEST_CONTEXT) return true;
    if (reported === previous?.reported) this.#usage = 'false';
    return this.#usage === 'true';
  }
}
