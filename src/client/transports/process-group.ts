import { type ChildProcess, spawnSync } from 'node:child_process';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import type { ServerConfig } from '../config/server.ts';

const isWindows = process.platform === 'win32';

/** A server inherits only these variables and the SDK's short list, such as PATH and HOME. */
const ALSO_INHERITED = ['LANG', 'LC_ALL', 'TZ', 'TMPDIR'];

const running = new Set<ChildProcess>();

process.on('exit', () => {
  for (const child of running) killGroup(child);
});

/** Starts a server in a process group of its own, which also keeps the terminal and the user's Ctrl-C away from it. */
export function spawnGroup({ target, args, cwd, env }: ServerConfig): ChildProcess {
  const inherited = Object.fromEntries(ALSO_INHERITED.map((name) => [name, process.env[name]]));
  const child = spawn(target, args, {
    cwd,
    env: { ...getDefaultEnvironment(), ...inherited, ...env },
    detached: !isWindows,
    windowsHide: true,
  });
  running.add(child);
  return child;
}

/** Returns whether any process of the group was still running. */
export function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  if (!pid) return false;
  if (isWindows) return !!signal && spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f']).status === 0;
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

export function killGroup(child: ChildProcess): void {
  signalGroup(child, 'SIGKILL');
  running.delete(child);
  child.stdout?.destroy();
  child.stderr?.destroy();
}
