import { z } from 'zod';
import { quote } from '../../base/text.ts';
import { Failure, type Finding, warning } from '../failures/failure.ts';
import { isObject } from '../json.ts';
import type { ConfigFile, KeyPath } from './file.ts';

// People write ports and flags without quotes.
const text = z.union([z.string(), z.number(), z.boolean()], 'expected a string').transform(String);
const texts = z.record(z.string(), text, 'expected an object of names and strings');
const names = z.array(z.string());
const milliseconds = z
  .number()
  .min(1000, 'expected milliseconds, at least 1000')
  .max(2 ** 31 - 1);
const seconds = z
  .number()
  .positive()
  .max(2e6)
  .transform((value) => value * 1000);

const ENTRY_SCHEMA = z
  .object({
    type: z.enum(['stdio', 'http', 'streamable-http', 'streamableHttp', 'sse']),
    command: z.string().min(1),
    args: z.array(text),
    env: texts,
    envFile: z.string(),
    cwd: z.string(),
    url: z.string(),
    headers: texts,
    oauth: z
      .object({
        clientId: z.string(),
        clientSecret: z.string(),
        clientMetadataUrl: z.string(),
        callbackPort: z.int().min(1).max(65535),
        scopes: z.union([z.string().transform((list) => list.split(' ').filter(Boolean)), names]),
      })
      .partial(),
    tools: names,
    disabledTools: names,
    trusted: z.boolean(),
    disabled: z.boolean(),
    timeout: milliseconds,
    startupTimeout: milliseconds,
    // The gateway reads these.
    rules: z.unknown(),
    // Codex's spellings.
    enabled: z.boolean(),
    enabled_tools: names,
    disabled_tools: names,
    env_vars: names,
    http_headers: texts,
    env_http_headers: texts,
    bearer_token_env_var: z.string(),
    tool_timeout_sec: seconds,
    startup_timeout_sec: seconds,
    startup_timeout_ms: milliseconds,
  })
  .partial();

/** Other hosts' keys that change nothing here, and are not worth a warning. */
const IGNORED_KEYS = /^(description|name|title|icon|version|gallery|dev|source|required|\/\/|_.*|\$.*)$/;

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
  envFile?: string;
  /** Variables that are passed on if they are set. */
  passedEnv: string[];
  headers: Record<string, string>;
  oauth?: z.output<typeof ENTRY_SCHEMA>['oauth'];
  tools?: string[];
  disabledTools: string[];
  isTrusted: boolean;
  timeoutMs?: number;
  startupTimeoutMs?: number;
  warnings: Finding[];
}

/** `/` and `:` separate a server's name from what follows it in flags and commands. */
export function serverName(key: string): string {
  return key.replace(/[\s/:\p{C}]+/gu, '-') || '-';
}

export function unknownKeysOf(written: object): string[] {
  return Object.keys(written).filter((key) => !Object.hasOwn(ENTRY_SCHEMA.shape, key) && !IGNORED_KEYS.test(key));
}

export function isDisabled(written: unknown): boolean {
  return isObject(written) && (written.disabled === true || written.enabled === false);
}

export function readEntry(file: ConfigFile, keys: KeyPath, written: unknown, maySetTrust: boolean): Entry {
  const fail = (inner: KeyPath, cause: string, fix: string): Failure =>
    new Failure('config', `${file.locate([...keys, ...inner])}: ${cause}`, fix);

  const parsed = ENTRY_SCHEMA.safeParse(written);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
    const cause = `${path.join('.') || 'the entry'}: ${message.replace('Invalid input: ', '')}.`;
    throw fail(path as KeyPath, cause, 'Fix that value.');
  }
  const given = parsed.data;
  const target = given.command ?? given.url;
  if (target === undefined) throw fail([], 'the entry has neither "command" nor "url".', 'Give it one of them.');
  if (given.command && given.url) throw fail([], 'the entry has both "command" and "url".', 'Keep one of them.');
  if (given.type && (given.type === 'stdio') !== !!given.command) {
    throw fail(
      ['type'],
      `the type "${given.type}" needs "${given.command ? 'url' : 'command'}".`,
      'Fix the type, or remove it.',
    );
  }

  const note = (key: string, cause: string, fix: string): Finding =>
    warning('config', `${file.locate([...keys, key])}: ${quote(key)} is ignored: ${cause}.`, fix);
  const warnings = unknownKeysOf(written as object).map((key) =>
    note(key, 'Ringi has no such setting', 'Check its spelling, or remove it.'),
  );
  if (given.trusted && !maySetTrust) {
    warnings.push(note('trusted', "a folder's file can't set trust", 'Move the server to your own file to trust it.'));
  }

  const isSse = given.type ? given.type === 'sse' : /\/sse\/?(\?|$)/.test(target);
  const fromVariables = Object.entries(given.env_http_headers ?? {}).map(([header, name]) => [header, `\${${name}:-}`]);
  return {
    name: serverName(String(keys.at(-1))),
    file,
    keys,
    written,
    transport: given.command ? 'stdio' : isSse ? 'sse' : 'http',
    target,
    args: given.args ?? [],
    cwd: given.cwd,
    env: given.env ?? {},
    envFile: given.envFile,
    passedEnv: given.env_vars ?? [],
    headers: {
      ...given.http_headers,
      ...Object.fromEntries(fromVariables),
      ...(given.bearer_token_env_var && { Authorization: `Bearer \${${given.bearer_token_env_var}}` }),
      ...given.headers,
    },
    oauth: given.oauth,
    tools: given.tools ?? given.enabled_tools,
    disabledTools: given.disabledTools ?? given.disabled_tools ?? [],
    isTrusted: maySetTrust && given.trusted === true,
    timeoutMs: given.timeout ?? given.tool_timeout_sec,
    startupTimeoutMs: given.startupTimeout ?? given.startup_timeout_sec ?? given.startup_timeout_ms,
    warnings,
  };
}
