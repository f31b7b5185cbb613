import { existsSync } from 'node:fs';
import { quote } from '../../base/text.ts';
import { readConfigFile } from '../../client/config/file.ts';
import { Failure } from '../../client/failures/failure.ts';
import type { JsonObject } from '../../client/json.ts';
import { ownConfigPath } from '../config/load.ts';

export const PROVIDERS = {
  anthropic: {
    keys: ['ANTHROPIC_API_KEY'],
    urlVariable: 'ANTHROPIC_BASE_URL',
    url: 'https://api.anthropic.com',
    path: '/v1',
  },
  openai: { keys: ['OPENAI_API_KEY'], urlVariable: 'OPENAI_BASE_URL', url: 'https://api.openai.com', path: '/v1' },
  google: {
    keys: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    url: 'https://generativelanguage.googleapis.com',
    path: '/v1beta',
  },
  // Never OPENAI_API_KEY, which would then go to whoever runs this server.
  'openai-compatible': {
    keys: ['OPENAI_COMPATIBLE_API_KEY'],
    urlVariable: 'OPENAI_COMPATIBLE_BASE_URL',
    url: '',
    path: '/v1',
  },
};

export type Provider = keyof typeof PROVIDERS;

export interface ModelFlags {
  model?: string;
  baseUrl?: string;
  contextWindow?: number;
}

export interface ModelChoice {
  provider: Provider;
  id: string;
  baseUrl: string;
  apiKey: string | undefined;
  /** In tokens, if the user has set it. */
  contextWindow: number | undefined;
}

export class NoModel extends Failure {
  constructor() {
    const how = [
      `Give --model PROVIDER:MODEL, set RINGI_MODEL, or put "model" in ${ownConfigPath()}.`,
      '  anthropic:MODEL          needs ANTHROPIC_API_KEY',
      '  openai:MODEL             needs OPENAI_API_KEY',
      '  google:MODEL             needs GEMINI_API_KEY',
      '  openai-compatible:MODEL  needs --base-url, such as http://127.0.0.1:11434/v1 for Ollama',
      'ringi tools and ringi call need no model.',
    ];
    super('model', 'No model is set up.', how.join('\n'));
  }
}

export function isContextWindow(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) >= 1000 && Number(value) <= 100_000_000;
}

function ownSettings(): JsonObject {
  return existsSync(ownConfigPath()) ? readConfigFile(ownConfigPath()).data : {};
}

/** The file's `contextWindow` is that of the file's model, or of any model if the file names none. */
function ownContextWindow({ model, contextWindow }: JsonObject, name: string): number | undefined {
  if (contextWindow === undefined || contextWindow === null || (model && model !== name)) return undefined;
  if (isContextWindow(contextWindow)) return contextWindow;
  const fix = 'Write a whole number of tokens from 1000 to 100000000, without quotes.';
  throw new Failure('model', `"contextWindow" in ${ownConfigPath()} is not a size of context.`, fix);
}

/**
 * The model that `/model NAME` asks for, given the one that the chat started with. Its address stays with its
 * provider, since another's key would be sent there, and its context window with the model.
 */
export function switchModel(first: ModelChoice, name: string): ModelChoice {
  return chooseModel({
    model: name,
    baseUrl: name.startsWith(`${first.provider}:`) ? first.baseUrl : undefined,
    contextWindow: name === `${first.provider}:${first.id}` ? first.contextWindow : undefined,
  });
}

/** Reads only flags, the environment and the user's own file, never a folder's: the key is sent to the chosen URL. */
export function chooseModel(flags: ModelFlags): ModelChoice {
  const own = ownSettings();
  const name = flags.model || own.model;
  if (!name) throw new NoModel();
  const [, provider = '', id] = /^([^:]+):(.+)$/.exec(String(name)) ?? [];
  if (!id || !isProvider(provider)) {
    const fix = `Write PROVIDER:MODEL, where the provider is one of ${Object.keys(PROVIDERS).join(', ')}.`;
    throw new Failure('model', `${quote(String(name))} names no provider that Ringi has.`, fix);
  }

  const { keys, urlVariable, url: usualUrl, path } = PROVIDERS[provider];
  const ownUrl = String(own.model).startsWith(`${provider}:`) ? own.baseUrl : undefined;
  const url = URL.parse(String(flags.baseUrl || process.env[urlVariable] || ownUrl || usualUrl));
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Failure(
      'model',
      `${provider} needs the http or https address of its server.`,
      'Give --base-url, such as http://127.0.0.1:11434/v1.',
    );
  }
  const apiKey = keys.map((key) => process.env[key]?.trim()).find(Boolean);
  if (!apiKey && provider !== 'openai-compatible')
    throw new Failure('model', `${provider} needs a key.`, `Set ${keys[0]}.`);
  if (apiKey && /[^!-~]/.test(apiKey))
    throw new Failure('model', 'The key holds a character that no key has.', `Set ${keys[0]} again.`);
  return {
    provider,
    id,
    apiKey,
    contextWindow: flags.contextWindow ?? ownContextWindow(own, String(name)),
    baseUrl: url.pathname === '/' ? url.origin + path : url.href.replace(/\/$/, ''),
  };
}

function isProvider(name: string): name is Provider {
  return Object.hasOwn(PROVIDERS, name);
}
