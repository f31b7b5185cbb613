// The `use…` functions do what the docs of 0.1 describe. Each runs twice: on 0.1 itself, and after the upgrade.
import { expect, inject, test } from 'vitest';
import { VERSION } from '../../src/base/package.ts';
import { describeWith, scratchFolder } from '../support/needs.ts';
import { startBlog } from './upgrade/blog.ts';
import { named, together } from './upgrade/cases.ts';
import { expectAllUsed, expectSameFlags, expectSameInputs, readHelp } from './upgrade/coverage.ts';
import { startHost } from './upgrade/host.ts';
import { buildOldRelease, install, releaseAt } from './upgrade/releases.ts';
import { useSmallServers } from './upgrade/small-servers.ts';

async function upgrade() {
  const prefix = scratchFolder();
  const built = await buildOldRelease();
  const old = await install(built.tarball, prefix, 'old');
  expect(await old.place().run(['--version'])).toBe('0.1.0\n');

  const [oldHelp, onSqlite, onPostgres, host] = await together('0.1', {
    '--help': () => readHelp(old),
    'the blog on SQLite': () => startBlog(old, 'sqlite'),
    'the blog on PostgreSQL': () => startBlog(old, 'postgres'),
    'the host': () => startHost(old),
    'the small servers': () => useSmallServers(old),
  });
  await named('0.1: every command and tool was used', () => expectAllUsed(old, oldHelp, old.tools));

  const current = await install(inject('tarball'), prefix, 'new');
  expect(await current.place().run(['--version'])).toBe(`${VERSION}\n`);

  await together('after the upgrade', {
    'every flag of 0.1 is still there': () => expectSameFlags(current, oldHelp),
    'the blog on SQLite': () => onSqlite.upgrade(current),
    'the blog on PostgreSQL': () => onPostgres.upgrade(current),
    'the host': () => host.upgrade(current),
    'the small servers': () => useSmallServers(current),
  });

  // The same build as the one that was installed, which saves installing it again.
  const oldAgain = releaseAt(built.command, 'old');
  await together('at the end', {
    'every command and tool of 0.1 was used again': () => expectAllUsed(current, oldHelp, old.tools),
    'every tool takes the inputs that it took': () => expectSameInputs(current.tools, old.tools),
    'going back on SQLite': () => onSqlite.goBack(oldAgain),
    'going back on PostgreSQL': () => onPostgres.goBack(oldAgain),
    'going back with the host': () => host.goBack(oldAgain),
  });
}

describeWith('postgres', 'release 0.1, with both databases', () => {
  describeWith('tmux', 'and a terminal', () => {
    // One test, since the stand-ins have to last from before the upgrade until after it. A failure names its case.
    test('is upgraded in place: all that its docs show still works, and all data is there', upgrade);
  });
});
