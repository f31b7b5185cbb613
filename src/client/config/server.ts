import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import type { Tool } from '@modelcontextprotocol/client';
import { matchesGlob } from '../../base/glob.ts';
import { Failure } from '../failures/failure.ts';
import { fingerprint } from '../json.ts';
import { maskSecrets, SECRET_NAME, secretsByPattern, withoutAuthScheme } from '../secrets.ts';
import { type Entry, INPUT_SCHEMA, type Input } from './entry.ts';
import { splitScopes } from './entry-oauth.ts';
import { type KeyPath, readText } from './file.ts';
import { destinationOf, fromHome, launchOf } from './launch.ts';
import { covers } from './restrictions/tool-limits.ts';
import { referencesIn, replacePlaceholders, valueOfVariable, variableForInput, workspaceOf } from './variables.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
const DEFAULT_STARTUP_TIMEOUT_MS = 30_000;

/** An entry with its variables filled in, ready to connect to. */
export interface ServerConfig
  extends Pick<Entry, 'name' | 'transport' | 'target' | 'args' | 'cwd' | 'env' | 'headers' | 'oauth'>,
    Pick<Entry, 'unsetEnv' | 'tools' | 'disabledTools' | 'toolLimits' | 'isTrusted'> {
  /** The file that describes it. */
  source: string;
  /** For an entry that its file lists under one folder, that folder. */
  folder?: string;
  /** It was given as a URL on the command line, so there is no entry to fix and no name to sign in by. */
  isBareUrl?: boolean;
  /** Changes with the entry, and with the program or URL that it leads to, but not when a token is renewed. */
  fingerprint: string;
  /** Values that must not appear in a message or a trace. */
  secrets: string[];
  timeoutMs: number;
  startupTimeoutMs: number;
}

/** Whether the entry, and the settings around it, allow this tool. */
export function offersTool({ tools = ['*'], disabledTools, toolLimits }: ServerConfig, tool: string): boolean {
  const matches = (pattern: string): boolean => matchesGlob(pattern, tool);
  const isDenied = toolLimits.some((limit) => limit.effect === 'deny' && covers(limit, tool));
  const isLeftOut = toolLimits.some((limit) => limit.effect === 'only' && !covers(limit, tool));
  return tools.some(matches) && !disabledTools.some(matches) && !isDenied && !isLeftOut;
}

/** Whether the file tells its own app to ask about every call of this tool. */
export function isAlwaysAsked({ toolLimits }: ServerConfig, { name, annotations }: Tool): boolean {
  const effects = annotations?.readOnlyHint === true ? ['ask'] : ['ask', 'askUnlessReadOnly'];
  return toolLimits.some((limit) => effects.includes(limit.effect) && covers(limit, name));
}

/** Whether `trusted` lets this tool run without a question. */
export function runsOnTrust(config: ServerConfig, tool: Tool): boolean {
  return config.isTrusted && tool.annotations?.readOnlyHint === true && !isAlwaysAsked(config, tool);
}

export interface ResolveOptions {
  /** Asks a person for the value of a `${input:ID}`. */
  provideInput?(server: string, input: Input): Promise<string>;
  /** In place of the default timeouts, where an entry sets none. */
  defaultTimeoutMs?: number;
}

function failureAt({ file, keys: entryKeys }: Entry, keys: KeyPath, cause: string, fix: string): Failure {
  return new Failure('config', `${file.locate([...entryKeys, ...keys])}: ${cause}`, fix);
}

/** Adds the entry's inputs to `answers`, and returns the values of those that are passwords. */
async function answerInputs(
  entry: Entry,
  { provideInput }: ResolveOptions,
  answers: Map<string, string>,
): Promise<string[]> {
  const defined = [entry.file.data.inputs].flat().map((item) => INPUT_SCHEMA.safeParse(item).data);
  const passwords: string[] = [];
  for (const { name: id } of referencesIn(entry).filter(({ isInput }) => isInput)) {
    const input = defined.find((item) => item?.id === id);
    if (!input) throw failureAt(entry, [], `the input "${id}" is not defined.`, 'Add it to "inputs".');
    const variable = variableForInput(id);
    const value =
      answers.get(id) ?? process.env[variable] ?? (await provideInput?.(entry.name, input)) ?? input.default;
    if (value === undefined)
      throw failureAt(entry, [], `the input "${id}" needs a terminal to ask for it.`, `Set ${variable}.`);
    answers.set(id, value);
    if (input.password) passwords.push(value);
  }
  return passwords;
}

function requireHttpUrl(entry: Entry, target: string): URL {
  const url = URL.parse(target);
  if (!url || !/^https?:$/.test(url.protocol))
    throw failureAt(entry, ['url'], 'the url is not an http or https address.', 'Write it as https://example.com/mcp.');
  if (url.username || url.password)
    throw failureAt(entry, ['url'], 'the url holds a password.', 'Send it in an Authorization header.');
  return url;
}

function checkHeaders(entry: Entry, headers: Record<string, string>): void {
  for (const [name, value] of Object.entries(headers)) {
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && !/[^\t -~]/.test(value.trim())) continue;
    const cause = `the header ${name} holds a character that HTTP can't send.`;
    throw failureAt(entry, ['headers', name], cause, 'Use ASCII on one line.');
  }
}

/** `inputs` holds the inputs that were answered already, so that servers which share one ask once. */
export async function resolveServer(
  entry: Entry,
  options: ResolveOptions,
  inputs = new Map<string, string>(),
): Promise<ServerConfig> {
  const { name, file, transport } = entry;
  const { defaultTimeoutMs } = options;
  const secrets = await answerInputs(entry, options, inputs);

  const fill = (value: string, ...keys: KeyPath): string =>
    replacePlaceholders(entry, value, (found) => {
      const { text, name: variable, source, fallback } = found;
      const typed = inputs.get(variable);
      const filled = source === 'input' ? typed || (fallback ?? typed) : valueOfVariable(entry, found);
      // Such a `$` may belong to a shell's script, or to a password.
      const mayBeText = source === 'bare' && (keys[0] === 'args' || !/^[A-Z][A-Z\d_]+$/.test(variable));
      if (filled === undefined && mayBeText) return text;
      if (filled === undefined) {
        const fix = `Set it, or give a default as \${${variable}:-value}.`;
        throw failureAt(entry, keys, `the variable ${variable} is not set.`, fix);
      }
      if (SECRET_NAME.test(variable)) secrets.push(filled);
      return filled;
    });
  const fillAll = (values: Record<string, string>, key: string): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([inner, text]) => [inner, fill(text, key, inner)]));
  const path = (text: string, key: string): string => resolve(workspaceOf(file.path), fromHome(fill(text, key)));

  const target = fill(entry.target, transport === 'stdio' ? 'command' : 'url');
  const args = entry.args.map((text, index) => fill(text, 'args', index));
  const cwd = entry.cwd && path(entry.cwd, 'cwd');
  const env: Record<string, string> = {
    ...(entry.envFile && readEnvFile(path(entry.envFile, 'envFile'))),
    ...Object.fromEntries(
      Object.entries(process.env as Record<string, string>).filter(([key]) => entry.passedEnv.includes(key)),
    ),
    ...fillAll(entry.env, 'env'),
  };
  for (const variable of entry.unsetEnv) delete env[variable];
  const headers = Object.fromEntries(Object.entries(fillAll(entry.headers, 'headers')).filter(([, value]) => value));
  const { callbackPort, scopes, ...client } = entry.oauth ?? {};
  const filledScopes = scopes && splitScopes(scopes.map((scope) => fill(scope, 'oauth', 'scopes')));
  if (scopes?.length && !filledScopes?.length)
    throw failureAt(entry, ['oauth', 'scopes'], 'the scopes are empty.', 'Name one.');
  const oauth = entry.oauth && { ...fillAll(client, 'oauth'), callbackPort, scopes: filledScopes };

  const query = transport === 'stdio' ? [] : requireHttpUrl(entry, target).searchParams;
  checkHeaders(entry, headers);
  for (const [key, value] of [...Object.entries({ ...env, ...headers, ...oauth }), ...query])
    if (SECRET_NAME.test(key)) secrets.push(withoutAuthScheme(String(value)));

  const destination = maskSecrets(destinationOf(entry, { target, args, cwd }), secrets);
  return {
    name,
    transport,
    ...(transport === 'stdio' ? launchOf(entry, { target, args, cwd }) : { target, args, cwd }),
    unsetEnv: entry.unsetEnv,
    env,
    headers,
    oauth,
    tools: entry.tools,
    disabledTools: entry.disabledTools,
    toolLimits: entry.toolLimits,
    isTrusted: entry.isTrusted,
    source: file.path,
    folder: entry.keys[0] === 'projects' ? String(entry.keys[1]) : undefined,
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
