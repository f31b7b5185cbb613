import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryToLock, type Unlock } from '../base/file-lock.ts';
import { sha256 } from '../base/secrets.ts';
import { Failure } from '../client/failures/failure.ts';
import { isObject, parseJson } from '../client/json.ts';
import { replaceFile } from './replace-file.ts';

const FORMAT = 1;
const WRITE_WAIT_SECONDS = 30;
const LOCK_POLL_MS = 50;

/** A path in the folder that holds the user's config, permissions, sign-ins and conversations. */
export function inHome(...parts: string[]): string {
  const { RINGI_HOME, XDG_CONFIG_HOME } = process.env;
  return resolve(RINGI_HOME || join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'ringi'), ...parts);
}

export function writePrivately<Result>(path: string, write: () => Result): Result {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return write();
  } catch (error) {
    throw new Failure(
      'config',
      `Cannot write ${path}: ${(error as Error).message}`,
      'Make it writable, or set RINGI_HOME.',
    );
  }
}

function lockPath(name: string): string {
  return inHome('locks', sha256(name).slice(0, 16));
}

function lock(name: string, waitMs?: number): Unlock | undefined {
  return writePrivately(lockPath(name), () => tryToLock(lockPath(name), waitMs));
}

/** Holds the lock of that name until it is unlocked, once, or this process ends. Gives nothing if it is held already. */
export function tryToHold(name: string): Unlock | undefined {
  const unlock = whileNoLockFileChanges(() => lock(name));
  if (!unlock) return undefined;
  return () => {
    whileNoLockFileChanges(() => {
      unlock();
      rmSync(lockPath(name), { force: true });
    });
  };
}

/** A process that opened a lock file just before it was deleted would share that lock with whoever made the next. */
function whileNoLockFileChanges<Result>(work: () => Result): Result {
  const unlock = lockOrFail('lock files');
  try {
    return work();
  } finally {
    unlock();
  }
}

/** For a lock that is held only for a moment. */
function lockOrFail(name: string): Unlock {
  const unlock = lock(name, WRITE_WAIT_SECONDS * 1000);
  if (unlock) return unlock;
  throw new Failure(
    'config',
    `Nothing was saved: another Ringi has been writing for ${WRITE_WAIT_SECONDS} seconds.`,
    'If it is suspended, resume it or end it. Then try again.',
  );
}

/** Waits for the lock of that name, without blocking other work. */
export async function waitToHold(name: string, signal?: AbortSignal): Promise<Unlock> {
  for (;;) {
    signal?.throwIfAborted();
    const unlock = lock(name);
    if (unlock) return unlock;
    await sleep(LOCK_POLL_MS);
  }
}

let isWriting = false;

/**
 * Runs work that reads files and then replaces them, while no other Ringi does.
 * One lock serves every file, since a file can have many paths and a write takes milliseconds.
 */
export function withWriteLock<Result>(work: () => Result): Result {
  if (isWriting) return work();
  const unlock = lockOrFail('write');
  isWriting = true;
  try {
    return work();
  } finally {
    isWriting = false;
    unlock();
  }
}

export interface StateFile<State> {
  read(): State;
  update(change: (state: State) => void): void;
}

/** Read on every use, so that what another running Ringi saved or revoked holds here too. */
export function stateFile<State extends object>(name: string, empty: State): StateFile<State> {
  function read(): State {
    const path = inHome(name);
    if (!existsSync(path)) return structuredClone(empty);
    const stored = parseJson(readFileSync(path, 'utf8'));
    if (!isObject(stored) || stored.format !== FORMAT) {
      throw new Failure(
        'config',
        `${path} is damaged, or is from a newer Ringi.`,
        'Upgrade Ringi, or delete the file.',
      );
    }
    return { ...structuredClone(empty), ...stored };
  }
  return {
    read,
    update: (change) =>
      withWriteLock(() => {
        const state = read();
        change(state);
        const text = `${JSON.stringify({ format: FORMAT, ...state }, null, 2)}\n`;
        writePrivately(inHome(name), () => replaceFile(inHome(name), text, 0o600));
      }),
  };
}
