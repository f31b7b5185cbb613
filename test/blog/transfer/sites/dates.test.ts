import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBlog } from '../../../support/blog.ts';
import { folderWith, importInto, post } from '../../../support/files.ts';
import { describeWith, programs, scratchFolder } from '../../../support/needs.ts';
import { readOldSite } from '../../../support/old-sites.ts';

test.each([
  [
    "Zenn's is Japanese time",
    { 'articles/a.md': post('emoji: a\npublished: true\npublished_at: 2020-01-02 09:00') },
    '2020-01-02T00:00',
  ],
  [
    "Qiita's last update stands in for none",
    { 'a.md': post("private: false\nid: a\nupdated_at: '2020-01-02T09:00:00+09:00'") },
    '2020-01-02T00:00',
  ],
  [
    "a site without a zone gets the blog's",
    { 'hugo.toml': '', 'content/posts/a.md': post('date: 2020-01-02') },
    '2020-01-02T05:00',
  ],
  [
    'so does one with an unknown zone',
    { '_config.yml': 'timezone: Mars', '_posts/2020-01-02-a.md': post() },
    '2020-01-02T05:00',
  ],
  ["a zone's name is read", { 'a.md': post('published: 2020-01-02 10:00 PST') }, '2020-01-02T18:00'],
  [
    'an offset wins over the name after it',
    { 'a.md': post('published: 2020-01-02 10:00:00 +0800 CST') },
    '2020-01-02T02:00',
  ],
])('dates: %s', async (_, files, date) => {
  const { published } = await readOldSite(files, { timeZone: 'America/New_York' });
  expect(published).toMatchObject([{ date: `${date}:00.000Z` }]);
});

const open = (body) => post('published: true', body);

test('outside a repository, a file without a date has none', async () => {
  expect((await readOldSite({ 'a.md': open('a') })).published).toMatchObject([{ date: undefined }]);
});

describeWith('git', 'a file without a date', () => {
  function git(root, args, { year = 2000, input } = {}) {
    const date = `${year}-01-01T00:00:00Z`;
    const env = { PATH: process.env.PATH, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.com'];
    return execFileSync(programs.git, [...identity, ...args], {
      cwd: root,
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  function repository() {
    const root = folderWith({ '下書き.md': open('one\ntwo\nthree\n') });
    const commit = (year) => {
      git(root, ['add', '-A']);
      git(root, ['commit', '-m', 'a'], { year });
    };
    git(root, ['init']);
    commit(2019);
    mkdirSync(join(root, 'blog'));
    renameSync(join(root, '下書き.md'), join(root, 'blog/記事 1.md'));
    commit(2020);
    folderWith({ 'blog/記事 1.md': open('one\ntwo\nthree\nfour\n'), 'blog/new.md': open('new') }, root);
    commit(2021);
    return root;
  }

  const yearsIn = ({ published }) =>
    Object.fromEntries(published.map(({ source, date }) => [source, date?.slice(0, 4)]));

  test('gets that of its first commit, also under another name and outside the folder', async () => {
    const root = folderWith({ 'blog/untracked.md': open('b') }, repository());
    const site = await readOldSite(join(root, 'blog'));
    expect(yearsIn(site)).toEqual({ '記事 1.md': '2019', 'new.md': '2021', 'untracked.md': undefined });
    expect(site.published.flatMap(({ warnings }) => warnings)).toEqual([]);
  });

  test('is warned of in a shallow clone', async () => {
    const clone = scratchFolder();
    git(clone, ['clone', '--depth=2', `file://${repository()}`, '.']);
    expect((await readOldSite(clone)).entries).toMatchObject({
      'blog/記事 1.md': { date: '2020-01-01T00:00:00.000Z', warnings: [expect.stringContaining('shallow')] },
      'blog/new.md': { warnings: [] },
    });
  });

  test('keeps its date when the history is cut short later', async () => {
    const [site, root] = [await startBlog(), repository()];
    await importInto(site, root);
    rmSync(join(root, '.git'), { recursive: true });
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'a']]) git(root, args, { year: 2024 });
    expect((await importInto(site, root)).articles).toEqual([]);
    expect(await site.reader.text('/')).toContain('2019-01-01');
  });

  test("starts no program that the repository's config names", async () => {
    const root = repository();
    const program = join(folderWith({ program: '#!/bin/sh\ntouch "$0.ran"\n' }), 'program');
    chmodSync(program, 0o755);
    const signature = '\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----\n\n';
    const input = git(root, ['cat-file', 'commit', 'HEAD']).replace('\n\n', signature);
    git(root, ['update-ref', 'HEAD', git(root, ['hash-object', '-t', 'commit', '-w', '--stdin'], { input }).trim()]);
    folderWith({ '.gitattributes': '* diff=own' }, root);
    git(root, ['config', 'log.showSignature', 'true']);
    for (const key of ['gpg.program', 'core.fsmonitor', 'core.pager', 'diff.external', 'diff.own.textconv'])
      git(root, ['config', key, program]);

    expect(yearsIn(await readOldSite(root))).toMatchObject({ 'blog/new.md': '2021' });
    expect(existsSync(`${program}.ran`), 'after the import').toBe(false);
    git(root, ['log']);
    expect(existsSync(`${program}.ran`), 'after a plain git log').toBe(true);
  });
});
