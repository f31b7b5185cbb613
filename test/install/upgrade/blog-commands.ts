import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { picture } from '../../support/blog.ts';
import { folderWith } from '../../support/files.ts';
import { scratchFolder } from '../../support/needs.ts';
import { named } from './cases.ts';

const rowOf = (table, text) => table.split('\n').find((line) => line.includes(text));

/** Uses `ringi admin` and `ringi token` while the server runs. Leaves an admin with working and revoked tokens. */
export async function useAccountCommands(site) {
  const { label } = site.release;
  const admin = { email: `${label}@example.com`, password: 'the first password' };
  const { email } = admin;
  const addToken = async (...flags) => (await site.run(['token', 'add', email, ...flags])).trim();

  await named('admin add and admin password', async () => {
    await site.run(['admin', 'add', email, '--name', `青木 ${label}`, '--password-stdin'], admin.password);
    const signedIn = await site.signIn(admin);
    expect(await signedIn.status('/admin/admins'), 'every admin manages the others').toBe(200);
    admin.password = '二番目のパスワードです';
    await site.run(['admin', 'password', email, '--password-stdin'], admin.password);
    expect(await signedIn.status('/admin/admins'), 'signed out everywhere').toBe(303);
  });

  const ofDisabled = await named('admin disable, admin list and admin enable', async () => {
    const token = await addToken();
    expect(await site.statusFor(token)).toBe(200);
    await site.run(['admin', 'disable', email]);
    expect(rowOf(await site.run(['admin', 'list']), email)).toMatch(new RegExp(`^${email} +disabled .*青木 ${label}$`));
    await site.run(['admin', 'enable', email]);
    expect(await site.signIn(admin), 'a sign-in with the new password').toBeDefined();
    expect(await site.statusFor(token), 'a token from before').toBe(401);
    return token;
  });

  return named('token add, token list and token revoke', async () => {
    const read = await addToken('--name', `閲覧用 ${label}`, '--scope', 'read', '--days', '7');
    const revoked = await addToken('--name', `不要 ${label}`);
    const list = await site.run(['token', 'list']);
    expect(list).toMatch(/^ID +ADMIN +SCOPE +STATE +EXPIRES +LAST USED +NAME\n/);
    expect(rowOf(list, `閲覧用 ${label}`).split(/ +/).slice(1, 4)).toEqual([email, 'read', 'active']);
    await site.run(['token', 'revoke', rowOf(list, `不要 ${label}`).split(' ')[0]]);
    expect({ read: await site.statusFor(read), revoked: await site.statusFor(revoked) }).toEqual({
      read: 200,
      revoked: 401,
    });
    return { admin, readToken: read, revokedTokens: [revoked, ofDisabled] };
  });
}

async function jekyllSite(label) {
  const matter = `title: 移行 ${label}\ntags: [移行]\nauthor: 前任者\nredirect_from: /earlier/${label}`;
  return folderWith({
    [`_posts/2020-05-06-${label}-moved.md`]: `---\n${matter}\n---\n移した本文。\n\n![図](/assets/${label}.png)\n`,
    [`_drafts/${label}-unfinished.md`]: `---\ntitle: 下書き ${label}\n---\nまだです。\n`,
    [`assets/${label}.png`]: await picture(24, 16).png().toBuffer(),
  });
}

/** Uses `ringi import`, `export`, `backup` and `restore`, and gives what they read and wrote. */
export async function useTransferCommands(site) {
  const { label } = site.release;
  const { reader, place } = site;
  const imported = await jekyllSite(label);
  const exported = scratchFolder();
  const backup = join(scratchFolder(), 'blog.backup');

  await named('import', async () => {
    expect(await site.run(['import', imported, '--dry-run'])).toContain(`${label}-moved.md`);
    expect(await reader.status(`/articles/${label}-moved`), 'after a dry run').toBe(404);
    const article = (name, status) => ({
      source: expect.stringContaining(name),
      id: expect.any(Number),
      title: expect.stringContaining(label),
      status,
      warnings: expect.any(Array),
    });
    const report = JSON.parse(await site.run(['import', imported, '--json']));
    expect(report).toMatchObject({ layout: 'Jekyll', skipped: [], allowed_hosts: [] });
    expect(report.articles.toSorted((a, b) => a.status.localeCompare(b.status))).toMatchObject([
      article('unfinished', 'draft'),
      article('moved', 'published'),
    ]);
    await expect.poll(() => reader.text(`/articles/${label}-moved`)).toMatch(/移した本文。.*\/images\//s);
    expect(await reader.status(`/earlier/${label}`)).toBe(301);
  });

  await named('export', async () => {
    await site.run(['export', exported]);
    expect(readdirSync(exported)).toEqual(expect.arrayContaining(['articles', 'drafts', 'images', 'trash']));
    expect(readdirSync(join(exported, 'articles'))).toContainEqual(expect.stringContaining(`${label}-moved.md`));
  });

  await named('backup and restore', async () => {
    await site.run(['backup', backup]);
    await place.run(['restore', backup, '--data', 'restored']);
    expect(await place.run(['admin', 'list', '--data', 'restored'])).toContain(`${label}@example.com`);
  });

  return { imported, exported, backup };
}
