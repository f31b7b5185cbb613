import { basename, dirname } from 'node:path';
import { z } from 'zod';
import { quote } from '../../base/text.ts';
import { Failure, type Finding, warning } from '../failures/failure.ts';
import { isObject, type JsonObject } from '../json.ts';
import { type OAuthSettings, readOAuth, scopeListsOf } from './entry-oauth.ts';
import { ENTRY_SCHEMA, type GivenEntry, parseAt } from './entry-schema.ts';
import type { ConfigFile, KeyPath } from './file.ts';
import { readToolLimits, type ToolLimit } from './restrictions/tool-limits.ts';
import { unknownKeysOf } from './restrictions/unknown-keys.ts';
import { findUnsupported, type Unsupported } from './restrictions/unsupported.ts';

export const INPUT_SCHEMA = z.object({
  id: z.string(),
  description: z.string().optional(),
  password: z.boolean().optional(),
  default: z.string().optional(),
});

/** A value that a VS Code config file asks the user for. */
export type Input = z.output<typeof INPUT_SCHEMA>;

/** One server as a file describes it, with its `${…}` not yet filled in. */
export interface Entry {
  name: string;
  file: ConfigFile;
  keys: KeyPath;
  /** Exactly as written, for the fingerprint. */
  written: unknown;
  transport: 'stdio' | 'http' | 'sse';
  /** The command or the URL. */
  target: string;
  args: string[];
  cwd?: string;
  env: Record<string, string>;
  /** Variables that it must not get, even those that every server inherits. */
  unsetEnv: string[];
  envFile?: string;
  /** Variables that are passed on if they are set. */
  passedEnv: string[];
  headers: Record<string, string>;
  oauth?: OAuthSettings;
  tools?: string[];
  disabledTools: string[];
  toolLimits: ToolLimit[];
  isTrusted: boolean;
  /** Whether `$NAME` is a variable, as it is in Gemini CLI alone. */
  hasBareVariables: boolean;
  timeoutMs?: number;
  startupTimeoutMs?: number;
  /** Why it must not be started. */
  unsupported?: Unsupported;
  warnings: Finding[];
}

/** `/` and `:` separate a server's name from what follows it in flags and commands. */
export function serverName(key: string): string {
  return key.replace(/[\s/:\p{C}]+/gu, '-') || '-';
}

/** The key with which an entry switches itself off. */
export function disablingKeyOf(written: unknown): string | undefined {
  if (!isObject(written)) return undefined;
  if (written.disabled === true) return 'disabled';
  return written.enabled === false ? 'enabled' : undefined;
}

export function looksLikeEntry(value: unknown): boolean {
  return isObject(value) && ['command', 'url', 'httpUrl'].some((key) => typeof value[key] === 'string');
}

/** Of the apps, only Gemini CLI keeps `mcpServers` in a file named settings.json. */
function isGeminiFile({ path, data }: ConfigFile): boolean {
  const [folder, name] = [basename(dirname(path)), basename(path)];
  const isSettings = name === 'settings.json' && !['.vscode', '.cursor', '.claude'].includes(folder);
  return 'mcpServers' in data && (folder === '.gemini' || isSettings || /^gemini\b/.test(name));
}

function transportOf({ command, type, url }: GivenEntry): Entry['transport'] {
  if (command) return 'stdio';
  const isSse = type ? type === 'sse' : /\/sse\/?(\?|$)/.test(url ?? '');
  return isSse ? 'sse' : 'http';
}

function headersOf(given: GivenEntry): Record<string, string> {
  const fromVariables = Object.entries(given.env_http_headers ?? {}).map(([header, name]) => [header, `\${${name}:-}`]);
  return {
    ...given.http_headers,
    ...Object.fromEntries(fromVariables),
    ...(given.bearer_token_env_var && { Authorization: `Bearer \${${given.bearer_token_env_var}}` }),
    ...given.headers,
  };
}

/** A header that is only a variable does not count: it is not sent if the variable is empty. */
function hasBearerToken(headers: Record<string, string>): boolean {
  return Object.entries(headers).some(([name, value]) => /^authorization$/i.test(name) && /^Bearer /i.test(value));
}

export function readEntry(file: ConfigFile, keys: KeyPath, written: unknown, maySetTrust: boolean): Entry {
  const fail = (inner: KeyPath, cause: string, fix: string): Failure =>
    new Failure('config', `${file.locate([...keys, ...inner])}: ${cause}`, fix);

  const given = parseAt(ENTRY_SCHEMA, file, keys, written);
  const url = given.url ?? given.httpUrl;
  const target = given.command ?? url;
  if (target === undefined) throw fail([], 'the entry has neither "command" nor "url".', 'Give it one of them.');
  if (given.command && url) throw fail([], 'the entry has both "command" and "url".', 'Keep one of them.');
  if (given.type && (given.type === 'stdio') !== !!given.command) {
    throw fail(
      ['type'],
      `the type "${given.type}" needs "${given.command ? 'url' : 'command'}".`,
      'Fix the type, or remove it.',
    );
  }
  const oauth = readOAuth(given);
  // A sign-in that names no scope gets the server's default ones, which may be more than either list.
  if (oauth?.scopes?.length === 0 && scopeListsOf(given).some((list) => list.length))
    throw fail([], 'its lists of scopes have none in common.', 'Keep one list.');

  const note = (inner: string[], cause: string, fix: string): Finding =>
    warning('config', `${file.locate([...keys, ...inner])}: ${quote(inner.join('.'))} is ignored: ${cause}.`, fix);
  const warnings = unknownKeysOf(written as JsonObject).map((inner) =>
    note(inner, 'Ringi has no such setting', 'Check its spelling, or remove it.'),
  );
  if (given.trusted && !maySetTrust) {
    warnings.push(
      note(['trusted'], "a folder's file can't set trust", 'Move the server to your own file to trust it.'),
    );
  }
  if (given.url && given.httpUrl) warnings.push(note(['httpUrl'], 'the entry has a "url" too', 'Keep one of them.'));

  const env = Object.entries(given.env ?? {});
  const headers = headersOf(given);
  return {
    name: serverName(String(keys.at(-1))),
    file,
    keys,
    written,
    transport: transportOf(given),
    target,
    args: given.args ?? [],
    cwd: given.cwd,
    env: Object.fromEntries(env.filter((pair): pair is [string, string] => pair[1] !== null)),
    unsetEnv: env.flatMap(([name, value]) => (value === null ? name : [])),
    envFile: given.envFile,
    passedEnv: (given.env_vars ?? []).map((variable) => (typeof variable === 'string' ? variable : variable.name)),
    headers,
    oauth,
    ...readToolLimits(given),
    isTrusted: maySetTrust && given.trusted === true,
    hasBareVariables: isGeminiFile(file) || (!!given.httpUrl && !given.url),
    timeoutMs: given.timeout ?? given.tool_timeout_sec,
    startupTimeoutMs: given.startupTimeout ?? given.startup_timeout_sec ?? given.startup_timeout_ms,
    unsupported: findUnsupported(given, written as JsonObject, !oauth && hasBearerToken(headers)),
    warnings,
  };
}
