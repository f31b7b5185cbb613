// The keys that an entry may have, in each app's spelling.
import { z } from 'zod';
import { Failure } from '../failures/failure.ts';
import type { ConfigFile, KeyPath } from './file.ts';

// People write ports and flags without quotes.
const text = z.union([z.string(), z.number(), z.boolean()], 'expected a string').transform(String);
const texts = z.record(z.string(), text, 'expected an object of names and strings');
export const names = z.array(z.string(), 'expected a list of strings');
const port = z.int().min(1).max(65535);
const milliseconds = z
  .number()
  .min(1000, 'expected milliseconds, at least 1000')
  .max(2 ** 31 - 1);
const seconds = z
  .number()
  .positive()
  .max(2e6)
  .transform((value) => value * 1000);
const scopes = z.union(
  [
    z
      .string()
      .regex(/\S/)
      .transform((list) => [list]),
    names,
  ],
  'expected scopes, in a list or with spaces between them',
);
const approvalMode = z.enum(['auto', 'prompt', 'writes', 'approve']);

export const OAUTH_SCHEMA = z
  .object({
    clientId: z.string(),
    clientSecret: z.string(),
    clientMetadataUrl: z.string(),
    callbackPort: port,
    scopes,
    // Codex
    client_id: z.string(),
    client_secret: z.string(),
    callback_port: port,
    // Gemini CLI. Either way, a sign-in starts only when the user agrees.
    enabled: z.boolean(),
  })
  .partial();

export const CURSOR_AUTH_SCHEMA = z.object({ CLIENT_ID: z.string(), CLIENT_SECRET: z.string(), scopes }).partial();

/** Codex's `[mcp_servers.SERVER.tools.TOOL]`. */
export const TOOL_TABLE_SCHEMA = z
  .object({ approval_mode: approvalMode, enabled: z.boolean(), output_token_limit: z.number() })
  .partial();

export const ENTRY_SCHEMA = z
  .object({
    type: z.enum(['stdio', 'http', 'streamable-http', 'streamableHttp', 'sse']),
    command: z.string().min(1),
    args: z.array(text),
    env: z.record(z.string(), text.nullable(), 'expected an object of names and strings'),
    envFile: z.string(),
    cwd: z.string(),
    url: z.string(),
    headers: texts,
    oauth: OAUTH_SCHEMA,
    tools: z.union([names, z.record(z.string(), TOOL_TABLE_SCHEMA)], 'expected a list of names'),
    disabledTools: names,
    trusted: z.boolean(),
    disabled: z.boolean(),
    timeout: milliseconds,
    startupTimeout: milliseconds,
    // The gateway reads these.
    rules: z.unknown(),
    // Codex
    enabled: z.boolean(),
    enabled_tools: names,
    disabled_tools: names,
    omit_tools_from: z.array(z.enum(['direct', 'deferred', 'code_mode'])),
    default_tools_approval_mode: approvalMode,
    scopes,
    env_vars: z.array(
      z.union(
        [z.string(), z.object({ name: z.string(), source: z.enum(['local', 'remote']).optional() })],
        'expected a name, or { name = "…" }',
      ),
    ),
    environment_id: z.string(),
    experimental_environment: z.string(),
    http_headers: texts,
    env_http_headers: texts,
    bearer_token_env_var: z.string(),
    tool_timeout_sec: seconds,
    startup_timeout_sec: seconds,
    startup_timeout_ms: milliseconds,
    // Codex names a way to sign in, and Cursor gives a client.
    auth: z.union([z.string(), CURSOR_AUTH_SCHEMA], 'expected an object'),
    // Gemini CLI
    httpUrl: z.string(),
    includeTools: names,
    excludeTools: names,
    authProviderType: z.string(),
    // VS Code
    sandboxEnabled: z.boolean(),
    sandbox: z.unknown(),
  })
  .partial();

export type GivenEntry = z.output<typeof ENTRY_SCHEMA>;

/** Of a value that fits none of its forms, the mistake inside the form that it has, if it has one. */
function innermost(issue: z.core.$ZodIssue): { path: KeyPath; message: string } {
  const inner = issue.code === 'invalid_union' ? issue.errors.flat().find(({ path }) => path.length) : undefined;
  if (!inner) return { path: issue.path as KeyPath, message: issue.message };
  return innermost({ ...inner, path: [...issue.path, ...inner.path] });
}

/** Reads the value at `keys`, or throws a failure that names the line and the key. */
export function parseAt<Output>(schema: z.ZodType<Output>, file: ConfigFile, keys: KeyPath, value: unknown): Output {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = innermost(parsed.error.issues[0] as z.core.$ZodIssue);
  const cause = `${path.join('.') || 'the entry'}: ${message.replace(/^Invalid (input|option): /, '')}.`;
  throw new Failure('config', `${file.locate([...keys, ...path])}: ${cause}`, 'Fix that value.');
}
