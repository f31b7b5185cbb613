import { execFileSync, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { signIn } from './person.mjs';

export const RINGI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const ADMIN = { email: 'editor@example.com', password: 'correct horse battery' };

/** Adds an admin, runs a command that serves at this origin, and gives the admin, signed in. */
export async function startRingi(args, origin, options) {
  const addAdmin = [RINGI, 'admin', 'add', ADMIN.email, '--password-stdin'];
  execFileSync(process.execPath, addAdmin, { ...options, input: ADMIN.password, stdio: 'pipe' });
  const port = ['--port', new URL(origin).port];
  const server = spawn(process.execPath, [RINGI, ...args, ...port], { ...options, stdio: 'ignore' });
  while (!(await fetch(`${origin}/healthz`).catch(() => false))) {
    if (server.exitCode !== null) throw new Error(`ringi ${args[0]} did not start.`);
    await sleep(200);
  }
  return signIn(origin, ADMIN);
}
