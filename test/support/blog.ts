import { randomUUID } from 'node:crypto';
import { cpSync, rmSync } from 'node:fs';
import pg from 'pg';
import sharp from 'sharp';
import { expect, onTestFinished, vi } from 'vitest';
import { savePassword } from '../../src/accounts/people/admin-queries.ts';
import { addAdmin } from '../../src/accounts/people/admins.ts';
import { hashNewPassword } from '../../src/accounts/people/passwords.ts';
import { makeSignInLink } from '../../src/accounts/people/sign-in-links.ts';
import { issueToken } from '../../src/accounts/tokens/tokens.ts';
import { decide } from '../../src/approvals/decisions.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { listen } from '../../src/server/listen.ts';
import { visitor } from './http.ts';
import { connectOverHttp, recordingLog } from './mcp.ts';
import { programs, scratchFolder } from './needs.ts';
import { addGateway } from './open-gateway.ts';

export const EMAIL = 'editor@example.com';
export const PASSWORD = 'correct horse battery';
export const DAY = 86_400_000;

async function runOnPostgres(statement) {
  const client = new pg.Client(`${programs.postgres}/postgres`);
  await client.connect();
  await client.query(statement);
  await client.end();
}

const nameIn = (url) => new URL(url).pathname.slice(1);

export async function newLocation(database = 'sqlite', template = 'template1') {
  if (database === 'sqlite') return { data: scratchFolder() };
  const name = `blog_${randomUUID().replaceAll('-', '')}`;
  // The default strategy copies page by page, through the log, and takes twice as long.
  await runOnPostgres(`create database ${name} template ${template} strategy file_copy`);
  return { data: '', database: `${programs.postgres}/${name}` };
}

/** A run makes hundreds of databases, and each one on PostgreSQL takes 10 MB. */
export async function removeLocation({ data, database }) {
  if (database) await runOnPostgres(`drop database ${nameIn(database)} with (force)`);
  else rmSync(data, { recursive: true });
}

const madeOnce = {};

async function migratedTemplate(database) {
  const location = await newLocation(database);
  await closeBlog(await openBlog(location));
  return location;
}

/** Copying a database is quicker than running the migrations, so each process runs them once. */
export async function newMigratedLocation(database = 'sqlite') {
  madeOnce[database] ??= migratedTemplate(database);
  return copyOf(await madeOnce[database]);
}

/** Nothing may have the original open. */
export async function copyOf({ data, database }) {
  if (database) return newLocation('postgres', nameIn(database));
  const location = await newLocation();
  cpSync(data, location.data, { recursive: true });
  return location;
}

/** With `PASSWORD`, whose hash is slow on purpose and so is made once. */
export async function addOwner(blog, email, name) {
  const admin = await addAdmin(blog, OPERATOR, { role: 'owner', email, name });
  madeOnce.passwordHash ??= hashNewPassword(PASSWORD);
  await savePassword(blog, admin.id, await madeOnce.passwordHash, new Date().toISOString());
  return admin;
}

/** Much quicker than a password, whose hash is slow on purpose. */
export async function signInByLink({ blog, origin }, email) {
  const browser = visitor(origin);
  const response = await browser.post(`/admin/sign-in/link?code=${await makeSignInLink(blog, OPERATOR, email)}`);
  expect(response.status).toBe(303);
  return browser;
}

/** A blog on a real port with one admin, and an agent connected through that admin's token. */
export async function startBlog({
  database = process.env.VITEST_DATABASE ?? 'sqlite',
  era = 'modern',
  servers,
  ...options
} = {}) {
  const location = await newMigratedLocation(database);
  const blog = await openBlog(location);
  const { log, lines } = recordingLog();
  const gateway = servers && (await addGateway(blog, servers, { log }));
  if (gateway) Object.assign(options, { gateway, endpoints: ['blog', 'gateway'] });
  const serve = (port) => listen(blog, { host: '127.0.0.1', port, rateLimit: 1e6, trustedHops: 0, log, ...options });
  let running = await serve(0);
  onTestFinished(async () => {
    await running.stop();
    await closeBlog(blog);
    await removeLocation(location);
  });
  const origin = `http://127.0.0.1:${running.port}`;
  const endpoint = `${origin}/api/mcp`;
  const admin = await addOwner(blog, EMAIL, 'Editor');
  const person = { kind: 'person', adminId: admin.id, role: 'owner' };
  const newToken = (given) =>
    issueToken(blog, OPERATOR, { email: EMAIL, name: 'laptop', days: 3650, scope: 'write', ...given });
  const token = await newToken();
  const hasBlog = options.endpoints?.includes('blog') ?? true;
  const agent = hasBlog ? await connectOverHttp(endpoint, token, era) : undefined;

  const approve = ({ approval_id }) => decide(blog, person, { id: approval_id, state: 'approved' });
  const draft = (fields) => agent.call('create_article', { title: 'Hello', body: 'First words.', ...fields });
  const edit = ({ id, revision }, fields) => agent.call('update_article', { id, base_revision: revision, ...fields });
  const ask = ({ id, revision }, publish_at) => agent.call('publish_article', { id, revision, publish_at });

  return {
    ...agent,
    blog,
    gateway,
    origin,
    endpoint,
    publicOrigin: running.origin,
    person,
    token,
    logLines: lines,
    reader: visitor(origin),
    newToken,
    approve,
    draft,
    edit,
    ask,
    stateOf: async ({ approval_id }) => (await agent.call('get_approval', { approval_id })).state,
    async published(fields) {
      const article = await draft(fields);
      await approve(await ask(article));
      return article;
    },
    async secondAgent(email = 'second@example.com') {
      await addOwner(blog, email, 'Second');
      return connectOverHttp(endpoint, await newToken({ email, name: 'desktop' }), era);
    },
    signIn: (email = EMAIL) => signInByLink({ blog, origin }, email),
    async signInWithPassword(email = EMAIL) {
      const browser = visitor(origin);
      expect((await browser.post('/admin/sign-in', { email, password: PASSWORD })).status).toBe(303);
      return browser;
    },
    async restart(whileDown) {
      await running.stop();
      // Also makes `fetch` drop the connections that it kept.
      await expect.poll(() => fetch(origin).catch(({ cause }) => cause.code)).toBe('ECONNREFUSED');
      await whileDown();
      running = await serve(running.port);
    },
  };
}

/** Fakes the date alone. Timers stay real. */
export function setClock(time) {
  vi.setSystemTime(time);
  onTestFinished(() => vi.useRealTimers());
}

export function picture(width = 8, height = 8) {
  return sharp({ create: { width, height, channels: 3, background: '#3a7' } });
}

export function noise(width, height) {
  const noise = { type: 'gaussian', mean: 128, sigma: 60 };
  return sharp({ create: { width, height, channels: 3, background: '#000', noise } });
}

export async function smallPng() {
  return (await picture().png().toBuffer()).toString('base64');
}
