import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  InsufficientScopeError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  type Transport,
} from '@modelcontextprotocol/client';
import { oneLine, shorten } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';
import { isObject } from '../json.ts';
import { SignInNeeded } from '../oauth/oauth-session.ts';
import { maskSecrets } from '../secrets.ts';
import { Silence } from '../session/watchdog.ts';
import { isBrokenStream } from '../transports/http-transport.ts';
import { ProcessTransport } from '../transports/process-transport.ts';
import { Failure, type Layer } from './failure.ts';

export type Phase = 'connect' | 'discovery' | 'tool';

/** The layer, what happened, what to do, and whether the server is known not to have acted. */
type Explanation = [layer: Layer, message: string, fix: string, isHarmless?: boolean];

const REVISIONS_OFFERED = '2026-07-28, and 2024-11-05 to 2025-11-25';
const ASK_THE_AUTHOR = 'Upgrade the server, or report this to its author.';

export function explain(error: unknown, phase: Phase, config: ServerConfig, transport: Transport | undefined): Failure {
  if (error instanceof Failure) return error;
  const child = transport instanceof ProcessTransport ? transport : undefined;
  const [layer, message, fix, isHarmless] =
    (child ? ofProcess(error, phase, config, child) : ofHttp(error, phase, config)) ?? ofProtocol(error, phase, child);
  const failure = new Failure(layer, maskSecrets(message, config.secrets), maskSecrets(fix, config.secrets));
  failure.isOutcomeUnknown = phase === 'tool' && !isHarmless;
  return failure;
}

export function indent(lines: string[]): string {
  return lines.map((line) => `\n  ${line}`).join('');
}

function outputOf(child: ProcessTransport | undefined): string {
  const stderr = child?.stderr.split('\n').filter((line) => line.trim()) ?? [];
  // A crash's reason stands above its stack, and would be pushed out by it.
  const telling = stderr.filter((line) => !/^\s+at /.test(line)).slice(-15);
  const stray = child?.strayLines ?? [];
  return [
    telling.length ? `\nIts stderr ends:${indent(telling.map((line) => shorten(line, 300)))}` : '',
    stray.length ? `\nOn stdout, where only JSON-RPC belongs, it wrote:${indent(stray)}` : '',
  ].join('');
}

/** Follows `cause` to the error of the operating system or the TLS library, if there is one. */
function systemErrorOf(error: unknown): { code: string; message: string } | undefined {
  for (let inner = error, depth = 0; isObject(inner) && depth < 6; depth++) {
    const { code, message, cause, data } = inner;
    if (typeof code === 'string' && !(inner instanceof SdkError) && /^[A-Z_0-9]+$/.test(code))
      return { code, message: `${message}` };
    inner = cause ?? (isObject(data) ? data.cause : undefined);
  }
  return undefined;
}

function ofProcess(
  error: unknown,
  phase: Phase,
  config: ServerConfig,
  child: ProcessTransport,
): Explanation | undefined {
  const { target, cwd } = config;
  if (child.pid === undefined) {
    const code = systemErrorOf(error)?.code;
    if (cwd && !existsSync(cwd)) return ['launch', `Its folder ${cwd} does not exist.`, 'Mend "cwd" in its entry.'];
    // Only a folder has a "." in it.
    if (code === 'EACCES' && existsSync(`${resolve(cwd ?? '', target)}/.`))
      return ['launch', `The command ${target} is a folder.`, 'Name the program in "command", and a folder in "cwd".'];
    if (code === 'EACCES')
      return [
        'launch',
        `The command ${target} is not executable.`,
        `Run chmod +x on it, or start it through its interpreter.`,
      ];
    if (code !== 'ENOENT')
      return ['launch', `The command ${target} could not start: ${(error as Error).message}`, 'Mend its entry.'];
    const fix = /\s/.test(target)
      ? 'Put only the program in "command", and the rest in "args".'
      : 'Install it, or give its full path.';
    return ['launch', `The command ${target} was not found${/[\\/]/.test(target) ? '' : ' on PATH'}.`, fix];
  }
  if (!child.ending || error instanceof ProtocolError) return undefined;
  if (phase !== 'connect') {
    return [
      phase,
      `The server ${child.ending} before it answered.${outputOf(child)}`,
      'Mend what made it stop. It starts again on the next use.',
    ];
  }
  const fix = child.stderr.trim()
    ? 'Mend what it reports. It gets only a short list of variables, so name those that it needs under "env".'
    : 'Run the command yourself, and check that it is an MCP server in stdio mode.';
  return ['launch', `The command ${target} ${child.ending} before it answered.${outputOf(child)}`, fix];
}

function ofHttp(error: unknown, phase: Phase, config: ServerConfig): Explanation | undefined {
  const { host, origin, pathname } = new URL(config.target);
  const signIn = `Run ringi login ${config.name}.`;
  if (error instanceof SignInNeeded)
    return [
      'auth',
      'The server answered HTTP 401 even after the sign-in.',
      `Run ringi logout ${config.name}, and sign in again.`,
      true,
    ];
  if (error instanceof InsufficientScopeError) {
    const scope = error.requiredScope ? `the scope "${error.requiredScope}"` : 'a scope';
    return ['auth', `The token lacks ${scope} (HTTP 403).`, 'Use a token or an account that has it.', true];
  }

  const status = error instanceof SdkHttpError ? error.status : error instanceof SseError ? error.code : undefined;
  if (status && status >= 300) {
    const text = error instanceof SdkHttpError && status >= 400 ? error.data.text : (error as Error).message;
    const body = typeof text === 'string' && text.trim() ? `\nIt said: ${shorten(oneLine(text), 300)}` : '';
    const answered = `${origin}${pathname} answered HTTP ${status}.${body}`;
    if (status === 401)
      return [
        'auth',
        `The token was refused (HTTP 401).${body}`,
        `Put a current token in the entry's headers, in ${config.source}.`,
        true,
      ];
    if (status === 403)
      return ['auth', answered, `Check what this token or account may do. If it uses OAuth: ${signIn}`, true];
    if (status === 429) return ['connect', answered, 'Wait, and send fewer requests.', true];
    if (status < 400) return ['connect', answered, 'Put the address that it redirects to in the entry.', true];
    if (status >= 500)
      return [
        status >= 502 ? 'connect' : 'protocol',
        answered,
        'Check that the server is running behind its proxy, and read its log.',
      ];
    if (phase === 'connect' && (status === 404 || status === 405)) {
      const other =
        config.transport === 'sse'
          ? 'A Streamable HTTP server needs "type": "http".'
          : 'An old SSE server needs "type": "sse".';
      return ['connect', answered, `Check the path, which is often /mcp. ${other}`];
    }
    return [phase === 'connect' ? 'protocol' : phase, answered, 'Check what it said against the request.', true];
  }

  // The SSE transport keeps only the text of a network error.
  const system =
    systemErrorOf(error) ?? /\b(?<code>E[A-Z_]{5,})\b/.exec(error instanceof SseError ? error.message : '')?.groups;
  const code = system?.code;
  if (!code) return undefined;
  if (code === 'ECONNREFUSED')
    return ['connect', `Nothing is listening at ${host} (${code}).`, 'Start the server, or mend the port.', true];
  if (/^(ENOTFOUND|EAI_AGAIN)$/.test(code))
    return ['connect', `The name ${host} was not found (${code}).`, 'Check its spelling, and your network.', true];
  if (/CERT|SELF_SIGNED|SIGNATURE/.test(code)) {
    return [
      'connect',
      `The certificate of ${host} is not accepted (${code}).`,
      "Mend it, or name your authority's in NODE_EXTRA_CA_CERTS.",
      true,
    ];
  }
  if (code.startsWith('ERR_SSL'))
    return [
      'connect',
      `${host} does not speak TLS as expected (${code}).`,
      'Check whether its address starts with http://.',
      true,
    ];
  return [
    'connect',
    `The connection to ${host} broke (${code}).`,
    'Check that the server is running, and that the port is its own.',
  ];
}

function ofProtocol(error: unknown, phase: Phase, child: ProcessTransport | undefined): Explanation {
  const layer = phase === 'connect' ? 'protocol' : phase;
  if (error instanceof Silence) {
    const message = `The server did not answer within ${error.ms / 1000} s.${outputOf(child)}`;
    if (phase === 'tool') return ['tool', message, 'If it needs longer, raise --timeout, or "timeout" in its entry.'];
    const check = child
      ? 'Check that it runs in stdio mode and is not waiting for input.'
      : 'Check that it is running.';
    return [phase, message, `${check} If it is only slow, raise "startupTimeout" in its entry.`];
  }

  if (isBrokenStream(error) || (error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed)) {
    return ['connect', 'The connection closed before the server answered.', "Read the server's log."];
  }

  const message = shorten(error instanceof Error ? error.message : String(error), 1000);
  const theirs =
    error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion
      ? isObject(error.data) && error.data.supported
      : /protocol version is not supported: (.*)/.exec(message)?.[1];
  if (theirs)
    return [
      'protocol',
      `No revision in common. The server offers ${theirs}; Ringi offers ${REVISIONS_OFFERED}.`,
      'Upgrade the older of the two.',
      true,
    ];
  if (error instanceof ProtocolError) {
    const fix =
      phase === 'tool' && error.code === ProtocolErrorCode.InvalidParams
        ? 'Check the name and the arguments.'
        : "Read the server's log.";
    return [layer, `The server answered with JSON-RPC error ${error.code}: ${message}`, fix, true];
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent) {
    return [
      'protocol',
      `The answer is not MCP. ${message}`,
      'Check the path: this looks like a web page or another API.',
    ];
  }
  return [
    'protocol',
    `The server's answer breaks the protocol: ${shorten(oneLine(message).replace(/ +/g, ' '), 400)}${outputOf(child)}`,
    ASK_THE_AUTHOR,
  ];
}
