// A local server's command in its two forms: the one that is started, and the one that goes into its fingerprint.
import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import type { Entry } from './entry.ts';
import { fillWithoutAsking, workspaceOf } from './variables.ts';

/** With its variables filled in. */
type Command = Pick<Entry, 'target' | 'args' | 'cwd'>;

/** Their arguments are for another system, which has its own home folder. */
const REMOTE_SHELLS = /^(ssh|wsl)(\.exe)?$/i;

export function fromHome(path: string): string {
  return /^~($|[/\\])/.test(path) ? homedir() + path.slice(1) : path;
}

/** Whether this argument is what a shell is given to run, as in `sh -c` and `bash -lc`. */
function isScript({ target, args }: Command, index: number): boolean {
  if (!/^-[a-z]*c$/.test(args[index - 1] ?? '')) return false;
  return [target, ...args.slice(0, index)].some((word) => /^(ba|da|z|k|fi)?sh(\.exe)?$/.test(basename(word)));
}

export function launchOf({ file }: Entry, command: Command): Command {
  const { target, args, cwd } = command;
  const isRemote = REMOTE_SHELLS.test(basename(target));
  const isVsCodeProject = basename(dirname(file.path)) === '.vscode';
  return {
    target: fromHome(target),
    args: args.map((word, index) => (isRemote || isScript(command, index) ? word : fromHome(word))),
    cwd: cwd || (isVsCodeProject ? workspaceOf(file.path) : undefined),
  };
}

/** Saved permissions hold a hash of this text, so it must not change for an entry that has not. */
export function destinationOf(entry: Entry, command: Command): string {
  const { target, cwd } = command;
  // A `$NAME` in a script counts as written, as it does where the shell fills it in.
  const asWritten = (index: number): string =>
    fillWithoutAsking({ ...entry, hasBareVariables: false }, entry.args[index] as string);
  const args = command.args.map((word, index) =>
    entry.hasBareVariables && isScript(command, index) ? asWritten(index) : word,
  );
  // A relative path such as `./server.js` is a different program in each folder, so the folder counts too.
  const isRelative =
    entry.transport === 'stdio' &&
    [target, ...args].some((word) => /^\.|^[^/@-][^:]*\.[cm]?[jt]s$|^[^/@-][^:]*\.py$/.test(word));
  return JSON.stringify([target, args, cwd ?? (isRelative && process.cwd())]);
}
