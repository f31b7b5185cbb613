import { type ChildProcess, spawnSync } from 'node:child_process';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import type { ServerConfig } from '../config/server.ts';

const isWindows = process.platform === 'win32';

/** A server inherits only these variables, the proxy and the SDK's short list, such as PATH and HOME. */
const ALSO_INHERITED = ['LANG', 'LC_ALL', 'TZ', 'TMPDIR'];

/** Without its proxy, npx or uvx can't download a server. One whose address holds a password has to be named in `env`. */
function proxyVariables(own: Record<string, string>): Record<string, string | undefined> {
  const ownNames = Object.keys(own).map((name) => name.toLowerCase());
  const isPassedOn = ([name, value = '']: [string, string | undefined]): boolean =>
    /^(https?|no)_proxy$/i.test(name) && !value.includes('@') && !ownNames.includes(name.toLowerCase());
  return Object.fromEntries(Object.entries(process.env).filter(isPassedOn));
}

const running = new Set<ChildProcess>();

process.on('exit', () => {
  for (const child of running) killGroup(child);
});

/** Starts a server in a process group of its own, which also keeps the terminal and the user's Ctrl-C away from it. */
export function spawnGroup({ target, args, cwd, env, unsetEnv }: ServerConfig): ChildProcess {
  const inherited = Object.fromEntries(ALSO_INHERITED.map((name) => [name, process.env[name]]));
  const unset = Object.fromEntries(unsetEnv.map((name) => [name, undefined]));
  const child = spawn(target, args, {
    cwd,
    env: { ...getDefaultEnvironment(), ...inherited, ...proxyVariables(env), ...env, ...unset },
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
