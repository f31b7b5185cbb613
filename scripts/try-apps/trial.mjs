// Runs inside the namespaces that try-apps.mjs makes, with nothing in its environment but PATH and a scratch HOME.
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { APPS } from './apps.mjs';
import { startModel } from './model.mjs';
import { signIn } from './person.mjs';

const RINGI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const ORIGIN = 'http://127.0.0.1:3000';
const ADMIN = { email: 'editor@example.com', password: 'correct horse battery' };
const CONSENT_URL = /http:\/\/127\.0\.0\.1:3000\/admin\/authorize\?[\w%&=+.*~-]+(?=[^\w%&=+.*~-])/;
const COMMAND_SECONDS = 90;

async function startBlog() {
  const addAdmin = [RINGI, 'admin', 'add', ADMIN.email, '--password-stdin'];
  execFileSync(process.execPath, addAdmin, { input: ADMIN.password, stdio: 'pipe' });
  const server = spawn(process.execPath, [RINGI, 'serve'], { stdio: 'ignore' });
  while (!(await fetch(`${ORIGIN}/healthz`).catch(() => false))) {
    if (server.exitCode !== null) throw new Error('ringi serve did not start.');
    await sleep(200);
  }
}

/**
 * Runs a command, and allows the app if it prints the consent page's address. With `keys`, a list of
 * `[prompt, line to enter]`, it runs in a terminal.
 */
async function run(line, { home, person, env, keys }) {
  // So wide that no address wraps.
  const [command, ...args] = keys
    ? ['script', '-qec', `stty cols 900 rows 50; ${line}`, '/dev/null']
    : ['sh', '-c', line];
  const child = spawn(command, args, {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, TERM: 'xterm', ...env },
    stdio: [keys ? 'pipe' : 'ignore', 'pipe', 'pipe'],
  });
  let printed = '';
  const output = () => stripVTControlCharacters(printed);
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
  const signal = AbortSignal.timeout(COMMAND_SECONDS * 1000);
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const unanswered = [...(keys ?? [])];
  let consentUrl;
  while (isRunning() && !signal.aborted) {
    await sleep(200);
    if (!consentUrl && CONSENT_URL.test(printed)) {
      [consentUrl] = CONSENT_URL.exec(printed);
      await person.allow(consentUrl);
    }
    if (!unanswered[0]?.[0].test(output())) continue;
    // Apart, or the line is taken for a paste.
    for (const text of [unanswered.shift()[1], '\r']) child.stdin.write(await sleep(1000, text));
  }
  const ending = isRunning() ? `ran for over ${COMMAND_SECONDS} s` : `ended with ${child.exitCode ?? child.signalCode}`;
  child.kill('SIGKILL');
  if (child.exitCode !== 0)
    throw new Error(
      `${line} ${ending}:\n${output()
        .replace(/\s{3,}/g, '\n')
        .slice(-2000)}`,
    );
}

async function tryApp({ name, npm, draft }, person) {
  const home = join(process.env.HOME, name.replaceAll(' ', '-'));
  mkdirSync(home);
  const input = { title: `Drafted by ${name}`, body: 'こんにちは' };
  await draft({
    input,
    url: `${ORIGIN}/api/mcp`,
    installed: join(process.argv[2], 'node_modules', npm),
    model: await startModel(input),
    recipe: () => person.recipe(name),
    run: (line, options) => run(line, { home, person, ...options }),
    write(path, text) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), text);
    },
  });
  // The blog has no personal token, so only OAuth can have let the app in.
  if (!(await person.read('/admin/articles')).includes(input.title)) throw new Error('The blog has no such draft.');
}

execFileSync('ip', ['link', 'set', 'lo', 'up']);
await startBlog();
const person = await signIn(ORIGIN, ADMIN);
let failures = 0;
for (const app of APPS) {
  try {
    await tryApp(app, person);
    console.log(`ok      ${app.name} ${app.version} signed in with OAuth and wrote a draft`);
  } catch (error) {
    failures++;
    console.log(`FAILED  ${app.name} ${app.version}`);
    console.error(error.message);
  }
}
process.exit(failures ? 1 : 0);
