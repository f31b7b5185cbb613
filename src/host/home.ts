import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Failure } from '../client/failures/failure.ts';
import { isObject, parseJson } from '../client/json.ts';

const FORMAT = 1;

/** A path in the folder that holds the user's config, permissions, sign-ins and conversations. */
export function inHome(...parts: string[]): string {
  const { RINGI_HOME, XDG_CONFIG_HOME } = process.env;
  return resolve(RINGI_HOME || join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'ringi'), ...parts);
}

export function writePrivately(path: string, write: () => void): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    write();
  } catch (error) {
    throw new Failure(
      'config',
      `Cannot write ${path}: ${(error as Error).message}`,
      'Make it writable, or set RINGI_HOME.',
    );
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
    update(change) {
      const state = read();
      change(state);
      const text = `${JSON.stringify({ format: FORMAT, ...state }, null, 2)}\n`;
      writePrivately(inHome(name), () => writeFileAtomic.sync(inHome(name), text, { mode: 0o600 }));
    },
  };
}
