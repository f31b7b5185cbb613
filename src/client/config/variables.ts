import { homedir } from 'node:os';
import { basename, dirname, sep } from 'node:path';
import type { Entry } from './entry.ts';

const BRACED = /\$\{(?:(env|input):)?([\w./-]+)(?::-([^}]*))?\}/g;
const BRACED_OR_BARE = new RegExp(`${BRACED.source}|\\$([A-Za-z_]\\w*)`, 'g');

/** One `${…}` or `$NAME` in a value. */
export interface Placeholder {
  text: string;
  name: string;
  /** Absent for `${NAME}`, which may be the editor's variable or the user's. */
  source?: 'env' | 'input' | 'bare';
  fallback?: string;
}

export function replacePlaceholders(entry: Entry, value: string, replace: (found: Placeholder) => string): string {
  return value.replace(entry.hasBareVariables ? BRACED_OR_BARE : BRACED, (text, source, name, fallback) =>
    replace(name ? { text, name, source, fallback } : { text, name: text.slice(1), source: 'bare' }),
  );
}

/** The folders in which editors keep a project's servers. */
export const EDITOR_FOLDERS = ['.vscode', '.cursor', '.codex'];

export function workspaceOf(configPath: string): string {
  const folder = dirname(configPath);
  const isProjectFile = EDITOR_FOLDERS.includes(basename(folder)) && dirname(folder) !== homedir();
  return isProjectFile ? dirname(folder) : process.cwd();
}

/** The variables that VS Code and Cursor define. */
function editorVariables(configPath: string): Map<string, string> {
  const workspace = workspaceOf(configPath);
  return new Map([
    ['workspaceFolder', workspace],
    ['workspaceFolderBasename', basename(workspace)],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
}

/** The value of a variable of the editor or of the user, or else the default that is written beside it. */
export function valueOfVariable({ file }: Entry, { name, source, fallback }: Placeholder): string | undefined {
  const fromUser = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
  const set = (!source && editorVariables(file.path).get(name)) || fromUser;
  return set || (fallback ?? set);
}

/** Leaves inputs, and variables that are not set, as they are written. */
export function fillWithoutAsking(entry: Entry, value: string): string {
  return replacePlaceholders(entry, value, (found) =>
    found.source === 'input' ? found.text : (valueOfVariable(entry, found) ?? found.text),
  );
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
  const written: Reference[] = [];
  for (const [place, value] of places) {
    replacePlaceholders(entry, String(value), ({ text, name, source }) => {
      if (source || !builtIn.has(name)) written.push({ name, isInput: source === 'input', place });
      return text;
    });
  }
  return [...written, ...entry.passedEnv.map((name) => ({ name, isInput: false, place: `its variable ${name}` }))];
}

/** The variable that answers a `${input:ID}` without a question. */
export function variableForInput(id: string): string {
  return `RINGI_INPUT_${id.toUpperCase().replace(/\W/g, '_')}`;
}
