import type { ProviderError } from '../provider-error.ts';

/** Groq answers 413 when a request is over the tokens of one minute. */
const RATE_LIMIT = /rate.?limit|per (min|day)|quota/i;

const TOO_LONG = [
  // Anthropic, Bedrock
  /(prompt|input) (is )?too long/i,
  /exceed context limit/i,
  // OpenAI, OpenRouter, vLLM, Mistral, xAI
  /maximum (context|model|prompt) length/i,
  /context.?(length|window|size).?(has been )?exceeded/i,
  /input tokens exceed the configured limit/i,
  // OpenAI, llama.cpp, LM Studio, Ollama
  /(exceeds|(longer|greater) than) the (available |model's )?context (window|size|length)/i,
  // Gemini
  /input token count.* exceeds the maximum/i,
  /request payload size exceeds/i,
  // LM Studio
  /context length of only/i,
  /n_keep.{1,20}>= n_ctx/i,
];

const LIMITS = [
  /tokens > (\d+) maximum/,
  /maximum (?:context|model|prompt) length (?:is |of |\()([\d,]+)/i,
  /(\d+) maximum context length/,
  /configured limit of (\d+)/,
  /tokens allowed \(?(\d+)/,
  /context (?:size|length) \((\d+)/,
  /context length of only (\d+)/,
  /\bn_ctx[\\": (]+(\d+)/,
];

/** Whether the provider refused a request as more than the model takes. */
export function isOverflow({ status, text }: ProviderError): boolean {
  if (status === 429 || RATE_LIMIT.test(text)) return false;
  return status === 413 || TOO_LONG.some((pattern) => pattern.test(text));
}

/** How many tokens a request may hold, if the text of an overflow says so. */
export function limitIn(text: string): number | undefined {
  // Older Claude models count the longest allowed answer too.
  const [, answer, both] = /context limit: \d+ \+ (\d+) > (\d+)/.exec(text) ?? [];
  const named = LIMITS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  const limit = both ? Number(both) - Number(answer) : Number(named?.replaceAll(',', ''));
  return limit > 0 ? limit : undefined;
}
