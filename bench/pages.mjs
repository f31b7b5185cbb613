import { blogOf } from './blogs.mjs';
import { FROM_A_BROWSER, pidsOf } from './measure.mjs';
import { signIn } from './person.mjs';
import { serve, start } from './processes.mjs';
import { compareUnderWrk } from './wrk.mjs';

export async function pages(postgres) {
  const server = await serve(await blogOf(200, postgres));
  const ringi = { ...server, pids: pidsOf(server, postgres) };
  // As on any real server. The admin site uses AsyncLocalStorage, which before Node 24 slows every promise from then on.
  const person = await signIn(ringi.origin);
  for (const [name, path] of [
    ['Cached article', '/articles/a100'],
    ['Cached index', '/'],
  ]) {
    const bare = await start(['bench/baselines/bare.mjs', ringi.origin + path]);
    const load = { requests: [{ path, headers: FROM_A_BROWSER }], minBytes: (await person.read(path)).length };
    const turns = { warmUps: 3, rounds: 5 };
    await compareUnderWrk(`${name}, to bare node:http`, turns, load, ringi, { ...bare, pids: [bare.pid] });
    await bare.stop();
  }
  await ringi.stop();
}
