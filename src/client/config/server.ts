import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { matchesGlob } from '../../base/glob.ts';
import { Failure } from '../failures/failure.ts';
import { fingerprint } from '../json.ts';
import { maskSecrets, SECRET_NAME, secretsByPattern } from '../secrets.ts';
import { type Entry, INPUT_SCHEMA, type Input } from './entry.ts';
import { type KeyPath, readText } from './file.ts';
import { editorVariables, REFERENCE, referencesIn, workspaceOf } from './variables.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
const DEFAULT_STARTUP_TIMEOUT_MS = 30_000;

/** An entry with its variables filled in, ready to connect to. */
export interface ServerConfig
  extends Pick<Entry, 'name' | 'transport' | 'target' | 'args' | 'cwd' | 'env' | 'headers' | 'oauth'>,
    Pick<Entry, 'tools' | 'disabledTools' | 'isTrusted'> {
  /** The file that describes it. */
  source: string;
  /** Changes with the entry, and with the program or URL that it leads to, but not when a token is renewed. */
  fingerprint: string;
  /** Values that must not appear in a message or a trace. */
  secrets: string[];
  timeoutMs: number;
  startupTimeoutMs: number;
}

/** Whether `tools` and `disabledTools` in the entry allow this tool. */
export function offersTool({ tools = ['*'], disabledTools }: ServerConfig, tool: string): boolean {
  const matches = (pattern: string): boolean => matchesGlob(pattern, tool);
  return tools.some(matches) && !disabledTools.some(matches);
}

export interface ResolveOptions {
  /** Asks a person for the value of a `${input:ID}`. */
  provideInput?(server: string, input: Input): Promise<string>;
  /** In place of the default timeouts, where an entry sets none. */
  defaultTimeoutMs?: number;
}

/** `inputs` holds the inputs that were answered already, so that servers which share one ask once. */
export async function resolveServer(
  entry: Entry,
  { provideInput, defaultTimeoutMs }: ResolveOptions,
  inputs = new Map<string, string>(),
): Promise<ServerConfig> {
  const { name, file, transport } = entry;
  const fail = (keys: KeyPath, cause: string, fix: string): Failure =>
    new Failure('config', `${file.locate([...entry.keys, ...keys])}: ${cause}`, fix);

  const secrets: string[] = [];
  for (const { name: id } of referencesIn(entry).filter(({ isInput }) => isInput)) {
    const input = [file.data.inputs]
      .flat()
      .map((item) => INPUT_SCHEMA.safeParse(item).data)
      .find((item) => item?.id === id);
    if (!input) throw fail([], `the input "${id}" is not defined.`, 'Add it to "inputs".');
    const variable = `RINGI_INPUT_${id.toUpperCase().replace(/\W/g, '_')}`;
    const value = inputs.get(id) ?? process.env[variable] ?? (await provideInput?.(name, input)) ?? input.default;
    if (value === undefined) throw fail([], `the input "${id}" needs a terminal to ask for it.`, `Set ${variable}.`);
    inputs.set(id, value);
    if (input.password) secrets.push(value);
  }

  const builtIn = editorVariables(file.path);
  const fill = (text: string, ...keys: KeyPath): string =>
    text.replace(REFERENCE, (_, source: string | undefined, variable: string, fallback: string | undefined) => {
      const set =
        source === 'input' ? inputs.get(variable) : (!source && builtIn.get(variable)) || process.env[variable];
      const value = set || (fallback ?? set);
      if (value === undefined) {
        throw fail(
          keys,
          `the variable ${variable} is not set.`,
          `Set it, or give a default as \${${variable}:-value}.`,
        );
      }
      if (SECRET_NAME.test(variable)) secrets.push(value);
      return value;
    });
  const fillAll = (values: Record<string, string>, key: string): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([inner, text]) => [inner, fill(text, key, inner)]));
  const path = (text: string, key: string): string => resolve(workspaceOf(file.path), fill(text, key));

  const target = fill(entry.target, transport === 'stdio' ? 'command' : 'url');
  const args = entry.args.map((text, index) => fill(text, 'args', index));
  const cwd = entry.cwd && path(entry.cwd, 'cwd');
  const env = {
    ...(entry.envFile && readEnvFile(path(entry.envFile, 'envFile'))),
    ...Object.fromEntries(
      Object.entries(process.env as Record<string, string>).filter(([key]) => entry.passedEnv.includes(key)),
    ),
    ...fillAll(entry.env, 'env'),
  };
  const headers = Object.fromEntries(Object.entries(fillAll(entry.headers, 'headers')).filter(([, value]) => value));
  const { callbackPort, scopes, ...client } = entry.oauth ?? {};
  const oauth = entry.oauth && { ...fillAll(client, 'oauth'), callbackPort, scopes };

  const url = transport === 'stdio' ? undefined : URL.parse(target);
  if (url !== undefined && !/^https?:$/.test(url?.protocol ?? '')) {
    throw fail(['url'], 'the url is not an http or https address.', 'Write it as https://example.com/mcp.');
  }
  if (url?.username || url?.password)
    throw fail(['url'], 'the url holds a password.', 'Send it in an Authorization header.');
  for (const [header, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(header) || /[^\t -~]/.test(value.trim())) {
      throw fail(
        ['headers', header],
        `the header ${header} holds a character that HTTP can't send.`,
        'Use ASCII on one line.',
      );
    }
  }
  for (const [key, value] of [...Object.entries({ ...env, ...headers, ...oauth }), ...(url?.searchParams ?? [])]) {
    if (SECRET_NAME.test(key))
      secrets.push(
        String(value)
          .replace(/^(Bearer|Basic|token) +/i, '')
          .trim(),
      );
  }

  // A relative path such as `./server.js` is a different program in each folder, so the folder counts too.
  const isRelative =
    transport === 'stdio' &&
    [target, ...args].some((word) => /^\.|^[^/@-][^:]*\.[cm]?[jt]s$|^[^/@-][^:]*\.py$/.test(word));
  const destination = maskSecrets(JSON.stringify([target, args, cwd ?? (isRelative && process.cwd())]), secrets);
  return {
    name,
    transport,
    target,
    args,
    cwd,
    env,
    headers,
    oauth,
    tools: entry.tools,
    disabledTools: entry.disabledTools,
    isTrusted: entry.isTrusted,
    source: file.path,
    fingerprint: fingerprint([file.path, entry.keys, entry.written, destination]),
    secrets: [...new Set([...secrets, ...secretsByPattern(args, env)])],
    timeoutMs: entry.timeoutMs ?? defaultTimeoutMs ?? DEFAULT_TIMEOUT_MS,
    startupTimeoutMs: entry.startupTimeoutMs ?? defaultTimeoutMs ?? DEFAULT_STARTUP_TIMEOUT_MS,
  };
}

/** Node's parser takes a line of spaces, or an indented comment, as the start of the next name. */
function readEnvFile(path: string): Record<string, string> {
  const lines = readText(path).split(/\r\n?|\n/);
  return parseEnv(lines.map((line) => line.replace(/^\s+(?=#|$)/, '')).join('\n')) as Record<string, string>;
}
