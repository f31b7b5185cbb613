// Runs inside the namespaces that try-apps.mjs makes, with nothing in its environment but PATH and a scratch HOME.
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { APPS } from './apps.mjs';
import { fileIssue, startGateway } from './gateway.mjs';
import { startModel } from './model.mjs';
import { startRingi } from './ringi.mjs';

const BLOG = 'http://127.0.0.1:3000';
const CONSENT_URL = /http:\/\/127\.0\.0\.1:3000\/admin\/authorize\?[\w%&=+.*~-]+(?=[^\w%&=+.*~-])/;
const COMMAND_SECONDS = 90;

/**
 * Runs a command, and allows the app if it prints the consent page's address. With `keys`, a list of
 * `[prompt, line to enter]`, it runs in a terminal. Gives what it printed.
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
  // Its last output may come after it has ended.
  const closed = new Promise((resolve) => child.on('close', resolve));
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
  await Promise.race([closed, sleep(1000)]);
  if (child.exitCode !== 0)
    throw new Error(
      `${line} ${ending}:\n${output()
        .replace(/\s{3,}/g, '\n')
        .slice(-2000)}`,
    );
  return output();
}

/** What an app's steps are given, with a new home folder. */
function newTrial({ name, npm }, person) {
  const home = mkdtempSync(join(process.env.HOME, `${name.replaceAll(' ', '-')}-`));
  return {
    installed: join(process.argv[2], 'node_modules', npm),
    run: (line, options) => run(line, { home, person, ...options }),
    write(path, text) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), text);
    },
  };
}

async function writeDraft(app, person) {
  const input = { title: `Drafted by ${app.name}`, body: 'こんにちは' };
  await app.draft({
    ...newTrial(app, person),
    input,
    url: `${BLOG}/api/mcp`,
    model: await startModel((results) => (results.length ? { text: 'Done.' } : { tool: 'create_article', input })),
    recipe: () => person.recipe(app.name),
  });
  // The blog has no personal token, so only OAuth can have let the app in.
  if (!(await person.read('/admin/articles')).includes(input.title)) throw new Error('The blog has no such draft.');
}

async function report({ name, version }, what, trial) {
  try {
    await trial;
    console.log(`ok      ${name} ${version} ${what}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAILED  ${name} ${version} has not ${what}`);
    console.error(error.message);
  }
}

execFileSync('ip', ['link', 'set', 'lo', 'up']);
const editor = await startRingi(['serve'], BLOG);
for (const app of APPS) await report(app, 'signed in with OAuth and drafted an article', writeDraft(app, editor));
const gateway = await startGateway();
for (const app of APPS.filter(({ connectToGateway }) => connectToGateway))
  await report(
    app,
    'filed an approved issue through the gateway',
    fileIssue(app, newTrial(app, gateway.person), gateway),
  );
process.exit();
