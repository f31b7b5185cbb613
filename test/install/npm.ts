import { execFile, execFileSync } from 'node:child_process';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { inject } from 'vitest';
import { scratchFolder } from '../support/needs.ts';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

const head = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: CHECKOUT, encoding: 'utf8' }).trim();
/** What is committed, without the changes in the working tree. */
export const GIT_URL = `git+${pathToFileURL(CHECKOUT).href.replace(/\/$/, '')}#${head}`;

/** Runs npm as a new user would, and gives its stdout. */
export async function npm(args, cwd = scratchFolder()) {
  const env = {
    ...inject('npmSettings'),
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    npm_config_engine_strict: 'true',
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  return (await promisify(execFile)('npm', args, { cwd, env })).stdout;
}
