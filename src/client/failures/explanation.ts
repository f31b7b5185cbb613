import { SdkError } from '@modelcontextprotocol/client';
import { shorten } from '../../base/text.ts';
import { isObject } from '../json.ts';
import type { ProcessTransport } from '../transports/process-transport.ts';
import type { Layer } from './failure.ts';

/** What the client was doing when the error came. Reading a resource or a prompt counts as `tool`. */
export type Phase = 'connect' | 'discovery' | 'tool';

export interface Explanation {
  layer: Layer;
  message: string;
  fix: string;
  /** Set where the request never reached the server, or the server answered it with an error. */
  isOutcomeKnown?: boolean;
}

export function indent(lines: string[]): string {
  return lines.map((line) => `\n  ${line}`).join('');
}

/** What a local server printed, as lines to add to a message. */
export function outputOf(child: ProcessTransport | undefined): string {
  const stderr = child?.stderr.split('\n').filter((line) => line.trim()) ?? [];
  // Stack frames are dropped, or they would crowd out the error message above them.
  const lastLines = stderr.filter((line) => !/^\s+at /.test(line)).slice(-15);
  const stray = child?.strayLines ?? [];
  return [
    lastLines.length ? `\nIts stderr ends:${indent(lastLines.map((line) => shorten(line, 300)))}` : '',
    stray.length ? `\nOn stdout, where only JSON-RPC belongs, it wrote:${indent(stray)}` : '',
  ].join('');
}

/** Follows `cause` to the error of the operating system or the TLS library, if there is one. */
export function systemErrorOf(error: unknown): { code: string; message: string } | undefined {
  for (let inner = error, depth = 0; isObject(inner) && depth < 6; depth++) {
    const { code, message, cause, data } = inner;
    if (typeof code === 'string' && !(inner instanceof SdkError) && /^[A-Z_0-9]+$/.test(code))
      return { code, message: `${message}` };
    inner = cause ?? (isObject(data) ? data.cause : undefined);
  }
  return undefined;
}
