import { expect } from 'vitest';
import { EMAIL, PASSWORD } from './blog.ts';
import { visitor } from './http.ts';

/** Starts the real command in a `workplace`, and waits until it has reported on its servers. */
export async function serveIn(place, args) {
  const started = place.start([...args, '--port', '0']);
  await expect.poll(() => started.output.stdout + started.output.stderr).toContain('The gateway is at');
  const [origin, link] = started.output.stdout.match(/https?:\S+/g);
  return { ...started, origin, link };
}

/** Follows the set-up link without a browser, and gives the signed-in owner. */
export async function setUpOwner({ origin, link }) {
  const owner = visitor(origin);
  expect((await owner.post(link, { name: 'Owner', email: EMAIL, password: PASSWORD })).status).toBe(303);
  return owner;
}

export async function addToken(place, endpoint) {
  const { code, stdout, stderr } = await place.ringi(['token', 'add', EMAIL, '--for', endpoint]);
  expect(code, stderr).toBe(0);
  return stdout.trim();
}
