import { homedir } from 'node:os';
import { basename, dirname, sep } from 'node:path';
import type { Entry } from './entry.ts';

export const REFERENCE = /\$\{(?:(env|input):)?([\w./-]+)(?::-([^}]*))?\}/g;

/** The folders in which editors keep a project's servers. */
export const EDITOR_FOLDERS = ['.vscode', '.cursor', '.codex'];

export function workspaceOf(configPath: string): string {
  const folder = dirname(configPath);
  const isProjectFile = EDITOR_FOLDERS.includes(basename(folder)) && dirname(folder) !== homedir();
  return isProjectFile ? dirname(folder) : process.cwd();
}

/** The variables that VS Code and Cursor define. */
export function editorVariables(configPath: string): Map<string, string> {
  const workspace = workspaceOf(configPath);
  return new Map([
    ['workspaceFolder', workspace],
    ['workspaceFolderBasename', basename(workspace)],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
}

export interface Reference {
  name: string;
  isInput: boolean;
  /** Where its value would go, as a phrase such as "its URL". */
  place: string;
}

/** Each environment variable and typed input that an entry uses. */
export function referencesIn(entry: Entry): Reference[] {
  const labelled = (label: string, values: object = {}): [string, unknown][] =>
    Object.entries(values).map(([name, value]) => [`${label} ${name}`, value]);
  const places: [string, unknown][] = [
    [entry.transport === 'stdio' ? 'its command' : 'its URL', entry.target],
    ...entry.args.map((argument): [string, string] => ['its arguments', argument]),
    ['its folder', entry.cwd],
    ['its envFile', entry.envFile],
    ...labelled('its variable', entry.env),
    ...labelled('its header', entry.headers),
    ...labelled('its OAuth setting', entry.oauth),
  ];
  const builtIn = editorVariables(entry.file.path);
  const written = places.flatMap(([place, text]) =>
    [...String(text).matchAll(REFERENCE)]
      .filter(([, source, name = '']) => source || !builtIn.has(name))
      .map(([, source, name = '']) => ({ name, isInput: source === 'input', place })),
  );
  return [...written, ...entry.passedEnv.map((name) => ({ name, isInput: false, place: `its variable ${name}` }))];
}
