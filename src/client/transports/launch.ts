// Nothing here needs the SDK, so that a server can be starting while that loads.
import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import spawn from 'cross-spawn';
import type { ServerConfig } from '../config/server.ts';

const isWindows = process.platform === 'win32';

/** What a program needs in order to run. A server gets no other variable of ours. */
const INHERITED = [
  'PATH LANG LC_ALL TZ TMPDIR',
  ...(isWindows
    ? [
        'APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROCESSOR_ARCHITECTURE PROGRAMDATA',
        'PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE WINDIR',
      ]
    : ['HOME LOGNAME SHELL TERM USER']),
].flatMap((names) => names.split(' '));

/** A server's process, in a group of its own. All that it does waits here until it is read. */
export interface Launched {
  child: ChildProcess;
  stdout: Readable;
  stderr: Readable;
  /** Gives the error if the program could not be run. */
  failure: Promise<unknown>;
  /** Gives how it ended. */
  ending: Promise<string>;
}

const running = new Set<ChildProcess>();
const launchedAhead = new WeakMap<ServerConfig, Launched>();

process.on('exit', () => {
  for (const child of running) kill(child);
});

/** Gives whether any process of the group was still there. */
export function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  if (!pid) return false;
  if (isWindows) return !!signal && spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f']).status === 0;
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

export function kill(child: ChildProcess): void {
  signalGroup(child, 'SIGKILL');
  running.delete(child);
  child.stdout?.destroy();
  child.stderr?.destroy();
}

/** Starts the process that the next `launch` of this entry gives. */
export function launchAhead(config: ServerConfig): void {
  try {
    launchedAhead.set(config, launch(config));
  } catch {
    // That `launch` fails in the same way, where the failure is explained.
  }
}

export function launch(config: ServerConfig): Launched {
  const ready = launchedAhead.get(config);
  launchedAhead.delete(config);
  if (ready) return ready;

  const { target, args, cwd, env } = config;
  const inherited = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  // Its own session also keeps the terminal, and the user's Ctrl-C, away from it.
  const child = spawn(target, args, { cwd, env: { ...inherited, ...env }, detached: !isWindows, windowsHide: true });
  running.add(child);
  // A write to a server that has died fails; its exit tells why.
  child.stdin?.on('error', () => {});
  // Node throws away what is unread in a child's own streams when it exits.
  const [stdout, stderr] = [new PassThrough({ encoding: 'utf8' }), new PassThrough({ encoding: 'utf8' })];
  child.stdout?.pipe(stdout);
  child.stderr?.pipe(stderr);
  return {
    child,
    stdout,
    stderr,
    failure: once(child, 'spawn').then(
      () => undefined,
      (error) => error,
    ),
    ending: new Promise((resolve) =>
      child.once('exit', (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`)),
    ),
  };
}
