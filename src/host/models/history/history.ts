import type { ModelMessage } from 'ai';
import { type Finding, warning } from '../../../client/failures/failure.ts';
import type { Provider } from '../choice.ts';
import { RequestImages } from '../images/request-images.ts';
import { toolsText } from '../message-text.ts';
import type { ProviderError } from '../provider-error.ts';
import type { ModelRequest } from '../request.ts';
import { withCacheMarks } from './cache-marks.ts';
import { forChatCompletions, type Needs } from './chat-completions.ts';
import { type Origin, portable } from './portable.ts';
import { withValidThinking } from './thinking.ts';

const REFUSES_REASONING = /invalid.{1,3}signature|thought.signature|encrypted.content|thinking.*cannot be modified/i;
const NEEDS_REASONING = /(thinking|reasoning_content).* (must be passed back|is missing)/i;
const NEEDS_ALTERNATION = /roles must alternate|unexpected role 'user' after role 'tool'/i;
const REFUSES_IMAGES = /image|\bvision\b|multi-?modal/i;
/** Local servers answer 500 to what their model can't take, and OpenRouter 404. */
const REFUSING_STATUSES = [400, 404, 415, 422, 500];

/** A change to how the conversation is sent, made after a provider refused it. */
export interface Adjustment {
  undo(): void;
  warning?: Finding;
}

/** Turns stored messages into those that one model is sent, and learns from what its server refuses. */
export class History {
  readonly #provider: Provider;
  readonly #model: string;
  readonly #images: RequestImages;
  readonly #refused = new WeakSet<ModelMessage>();
  readonly #needs: Needs = { needsReasoning: false, needsAlternation: false };

  constructor(provider: Provider, model: string) {
    this.#provider = provider;
    this.#model = model;
    this.#images = new RequestImages(provider);
  }

  /** Also returns the origin to store with the reply. */
  async prepare(request: ModelRequest): Promise<{ messages: ModelMessage[]; origin: Origin }> {
    const { system, tools = [], signal } = request;
    const model = this.#model;
    const fitted = await this.#images.fit(request.messages, signal);
    const messages = portable(fitted, { model, refused: this.#refused, ...this.#needs });
    if (this.#provider === 'openai-compatible')
      return { messages: forChatCompletions(messages, this.#needs), origin: { model } };
    if (this.#provider !== 'anthropic') return { messages, origin: { model } };
    const bound = withValidThinking([system, toolsText(tools)], messages);
    // A server that asks for all thinking back is not Claude, and binds none of it.
    const sent = this.#needs.needsReasoning ? messages : bound.messages;
    return { messages: withCacheMarks(sent), origin: { model, prompt: bound.prompt } };
  }

  /** Undefined if the error is not about how these messages were sent, or nothing is left to change. */
  adjust({ status, text }: ProviderError, messages: ModelMessage[]): Adjustment | undefined {
    if (status !== undefined && !REFUSING_STATUSES.includes(status)) return undefined;
    if (NEEDS_REASONING.test(text)) return this.#meet('needsReasoning');
    if (NEEDS_ALTERNATION.test(text)) return this.#meet('needsAlternation');
    if (REFUSES_REASONING.test(text)) return this.#withholdReasoning(messages);
    if (!REFUSES_IMAGES.test(text) || !this.#images.hasSent(messages)) return undefined;
    const message = `${this.#model} did not take the images in this conversation, so it got the text without them.`;
    return {
      undo: this.#images.withhold(messages),
      warning: warning('model', message, 'Use a model that reads images.'),
    };
  }

  #meet(need: keyof Needs): Adjustment | undefined {
    if (this.#needs[need]) return undefined;
    this.#needs[need] = true;
    return { undo: () => Object.assign(this.#needs, { [need]: false }) };
  }

  /** Reasoning can be tied to an account too, and a proxy can change the prompt that it is bound to. */
  #withholdReasoning(messages: ModelMessage[]): Adjustment | undefined {
    const replies = messages.filter((message) => message.role === 'assistant' && !this.#refused.has(message));
    if (!replies.length) return undefined;
    for (const reply of replies) this.#refused.add(reply);
    return {
      undo: () => {
        for (const reply of replies) this.#refused.delete(reply);
      },
    };
  }
}
