// Where the apps keep what restricts the servers of a file.
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { isObject } from '../../json.ts';
import { type ConfigFile, type KeyPath, readConfigFile, readText } from '../file.ts';

/** `gemini mcp disable` writes it. */
export const GEMINI_SWITCHES = 'mcp-server-enablement.json';

/** The current folder and its repository, which is what Claude Code calls the project. All worktrees are one project. */
function projectFolders(): string[] {
  let root = process.cwd();
  while (!existsSync(join(root, '.git'))) {
    if (dirname(root) === root) return [process.cwd()];
    root = dirname(root);
  }
  const link = statSync(join(root, '.git')).isFile() ? readText(join(root, '.git')) : '';
  const main = /^gitdir: (.+)\/\.git\/worktrees\//.exec(link)?.[1];
  return [process.cwd(), root, resolve(root, main ?? '.')];
}

function settingsPathsFor({ path }: ConfigFile): string[] {
  const claudeSettings = (folder: string): string[] =>
    ['settings.json', 'settings.local.json'].map((name) => join(folder, '.claude', name));
  if (basename(path) === '.mcp.json') return claudeSettings(dirname(path));
  if (basename(path) === '.claude.json') return [dirname(path), ...projectFolders()].flatMap(claudeSettings);
  if (basename(dirname(path)) !== '.gemini') return [];
  const folders = [dirname(path), join(homedir(), '.gemini'), resolve('.gemini')];
  return folders.flatMap((folder) => [join(folder, 'settings.json'), join(folder, GEMINI_SWITCHES)]);
}

/** The other files of the same app that can restrict this file's servers. No servers are taken from them. */
export function settingsFilesFor(file: ConfigFile): ConfigFile[] {
  const paths = [...new Set(settingsPathsFor(file))];
  return paths.filter((path) => path !== file.path && existsSync(path)).map(readConfigFile);
}

/** The top of the file, and what it has under `projects` for the current one. */
export function settingsSectionsOf({ data }: ConfigFile): { keys: KeyPath; settings: unknown }[] {
  const projects = Object.entries(isObject(data.projects) ? data.projects : {});
  const folders = projects.length ? projectFolders().map((folder) => folder.normalize()) : [];
  const current = projects.filter(([folder]) => isAbsolute(folder) && folders.includes(resolve(folder).normalize()));
  return [
    { keys: [], settings: data },
    ...current.map(([folder, settings]) => ({ keys: ['projects', folder], settings })),
  ];
}
