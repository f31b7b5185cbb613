import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startNode } from '../support/command.ts';
import { scratchFolder } from '../support/needs.ts';

const SUITE = fileURLToPath(
  new URL('../../node_modules/@modelcontextprotocol/conformance/dist/index.js', import.meta.url),
);
const HOOKS = new URL('node-20-hooks.mjs', import.meta.url).href;
const REGISTER = `data:text/javascript,${encodeURIComponent(`import { register } from 'node:module'; register(${JSON.stringify(HOOKS)});`)}`;

/** Runs the official suite, and gives the checks that it recorded. Those of a server name their scenario. */
export async function runSuite(args, whileRunning = async () => {}) {
  const folder = scratchFolder();
  const { output, finished } = startNode(['--import', REGISTER, SUITE, ...args, '--output-dir', folder]);
  await whileRunning(output);
  const outcome = await finished;
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('checks.json'));
  const checksIn = (file) => {
    const scenario = /^server-(.+?)-\d{4}-\d\d-\d\dT/.exec(file)?.[1];
    return JSON.parse(readFileSync(join(folder, file), 'utf8')).map((check) => ({ ...check, scenario }));
  };
  return { ...outcome, checks: files.flatMap(checksIn) };
}
