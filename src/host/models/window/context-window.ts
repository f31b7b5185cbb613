import { formatCount } from '../../../base/text.ts';
import { type Finding, warning } from '../../../client/failures/failure.ts';
import type { ModelChoice } from '../choice.ts';
import { estimateTokens } from '../tokens.ts';
import { DroppedMessages, type Prompt, SMALLEST_CONTEXT } from './dropped-messages.ts';
import { lookUpOllamaWindow, lookUpWindow } from './lookup.ts';

const OLLAMA_DEFAULT = 4096;
/** A context up to this size leaves little room for tools and their results. */
export const SMALL_CONTEXT = 8192;

const RAISE_OLLAMA_CONTEXT =
  "Restart Ollama with OLLAMA_CONTEXT_LENGTH=64000, or raise the context length in its app's settings. " +
  "If the model's Modelfile sets num_ctx, raise that. Then start Ringi again.";
export const RAISE_CONTEXT = `Raise the server's context length. If it is Ollama: ${RAISE_OLLAMA_CONTEXT}`;

function usualWindow({ provider, id }: ModelChoice): number {
  if (provider === 'anthropic') return 200_000;
  if (provider === 'google') return 1_048_576;
  return provider === 'openai' && /^gpt-[5-9]/.test(id) ? 272_000 : 128_000;
}

/** How many tokens one model takes, from the user, the provider's API, its errors and the usage that it reports. */
export class ContextWindow {
  readonly #choice: ModelChoice;
  readonly #dropped = new DroppedMessages();
  #hasLookedUp = false;
  #hasWarned = false;
  /** What the provider's API says. */
  #stated: number | undefined;
  /** What Ollama has given the loaded model. Null if it would not say. */
  #allocated: number | null | undefined;
  /** The lowest limit that an error has named, or that the server has cut a prompt to. */
  #limit = Infinity;
  #largestRead = 0;
  /** How many replies have counted too little since the server last read more than ever. */
  #shortCounts = 0;

  constructor(choice: ModelChoice) {
    this.#choice = choice;
  }

  async get(signal: AbortSignal, tokens = 0): Promise<number> {
    const { contextWindow: set } = this.#choice;
    const couldMatter = Math.max(tokens, this.#largestRead) >= SMALLEST_CONTEXT;
    if (couldMatter && !set && !this.#allocated && !this.#hasLookedUp) {
      this.#stated = await lookUpWindow(this.#choice, signal);
      this.#hasLookedUp = !signal.aborted;
    }
    return Math.min(
      set ?? this.#allocated ?? this.#stated ?? usualWindow(this.#choice),
      this.#allocated ?? Infinity,
      this.#limit,
    );
  }

  shrinkTo(limit: number): void {
    this.#limit = Math.min(this.#limit, limit);
  }

  /** Learns from a reply's usage. Returns a warning if the server dropped part of the prompt, or soon would. */
  async record(prompt: Prompt, reported: number, isOllama: boolean, signal: AbortSignal): Promise<Finding | undefined> {
    if (reported > this.#largestRead) {
      this.#largestRead = reported;
      this.#shortCounts = 0;
    }
    if (this.#choice.provider !== 'openai-compatible') return undefined;
    const isShort = this.#dropped.check(prompt, reported, isOllama);
    if ((isOllama || isShort) && this.#allocated === undefined)
      this.#allocated = (await lookUpOllamaWindow(this.#choice, signal)) ?? null;

    const allocated = this.#allocated;
    const estimated = estimateTokens(prompt.texts.join('') + prompt.tools);
    const hadRoom = allocated && 2 * Math.max(estimated, this.#largestRead) < allocated;
    if (isShort && !hadRoom) return this.#recordDroppedMessages(reported, estimated, isOllama);
    const isFillingSmallContext = allocated && allocated <= SMALL_CONTEXT && estimated >= allocated / 2;
    if (this.#hasWarned || !isFillingSmallContext) return undefined;
    this.#hasWarned = true;
    const message = `Ollama gives this model a context of only ${formatCount(allocated)} tokens, so Ringi has to shorten the conversation often.`;
    return warning('model', message, RAISE_OLLAMA_CONTEXT);
  }

  #recordDroppedMessages(reported: number, estimated: number, isOllama: boolean): Finding {
    const allocated = this.#allocated;
    this.#shortCounts++;
    this.#hasWarned = true;
    const { host } = new URL(this.#choice.baseUrl);
    const read = `${host} read only ${formatCount(reported)} of about ${formatCount(Math.max(estimated, reported))} tokens`;
    // One odd count from another server can be chance, or a router's change of backend. A real cut repeats.
    const isStated = this.#choice.contextWindow !== undefined || this.#stated !== undefined;
    const isCertain = isOllama || !!allocated || (this.#shortCounts > 1 && !isStated);
    if (!isCertain)
      return warning('model', `${read}, so the model may have missed part of the conversation.`, RAISE_CONTEXT);
    const window = allocated ?? (this.#largestRead >= SMALLEST_CONTEXT ? this.#largestRead : OLLAMA_DEFAULT);
    this.shrinkTo(window);
    return warning(
      'model',
      `${read}, so the model missed part of the conversation. ` +
        `Its context ${allocated ? 'is' : 'seems to be about'} ${formatCount(window)} tokens, and Ringi now keeps within that.`,
      isOllama || allocated ? RAISE_OLLAMA_CONTEXT : RAISE_CONTEXT,
    );
  }
}
