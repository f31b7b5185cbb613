import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ProtocolError } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';
import type { ProcessTransport } from '../transports/process-transport.ts';
import { type Explanation, outputOf, type Phase, systemErrorOf } from './explanation.ts';

/** For a local server that could not start, or that exited. */
export function explainProcessError(
  error: unknown,
  phase: Phase,
  config: ServerConfig,
  child: ProcessTransport,
): Explanation | undefined {
  const { target, cwd } = config;
  if (child.pid === undefined) {
    const code = systemErrorOf(error)?.code;
    if (cwd && !existsSync(cwd))
      return { layer: 'launch', message: `Its folder ${cwd} does not exist.`, fix: 'Fix "cwd" in its entry.' };
    // `name/.` exists only if `name` is a folder.
    if (code === 'EACCES' && existsSync(`${resolve(cwd ?? '', target)}/.`))
      return {
        layer: 'launch',
        message: `The command ${target} is a folder.`,
        fix: 'Name the program in "command", and a folder in "cwd".',
      };
    if (code === 'EACCES')
      return {
        layer: 'launch',
        message: `The command ${target} is not executable.`,
        fix: `Run chmod +x on it, or start it through its interpreter.`,
      };
    if (code !== 'ENOENT')
      return {
        layer: 'launch',
        message: `The command ${target} could not start: ${(error as Error).message}`,
        fix: 'Fix its entry.',
      };
    const fix = /\s/.test(target)
      ? 'Put only the program in "command", and the rest in "args".'
      : 'Install it, or give its full path.';
    return {
      layer: 'launch',
      message: `The command ${target} was not found${/[\\/]/.test(target) ? '' : ' on PATH'}.`,
      fix,
    };
  }
  if (!child.exitReason || error instanceof ProtocolError) return undefined;
  if (phase !== 'connect') {
    return {
      layer: phase,
      message: `The server ${child.exitReason} before it answered.${outputOf(child)}`,
      fix: 'Fix what made it stop. It starts again on the next use.',
    };
  }
  const fix = child.stderr.trim()
    ? 'Fix what it reports. It gets only a short list of variables, so name those that it needs under "env".'
    : 'Run the command yourself, and check that it is an MCP server in stdio mode.';
  return {
    layer: 'launch',
    message: `The command ${target} ${child.exitReason} before it answered.${outputOf(child)}`,
    fix,
  };
}
