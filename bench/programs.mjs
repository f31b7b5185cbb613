import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CACHE } from './blogs.mjs';

export const EVERYTHING = resolve('node_modules/@modelcontextprotocol/server-everything/dist/index.js');

/** The path of a package's command of the same name. It is installed at its first use, outside the lockfile. */
export function installed(name, version) {
  const folder = join(CACHE, 'node_modules', name);
  if (!existsSync(folder))
    execFileSync('npm', ['install', '--prefix', CACHE, '--ignore-scripts', `${name}@${version}`], { stdio: 'ignore' });
  return join(folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).bin[name]);
}
