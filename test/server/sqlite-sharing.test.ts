import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pack, unpack } from '../../src/db/formats/packed.ts';
import { openStore } from '../../src/db/open.ts';
import { findSetting, saveSetting } from '../../src/db/setting-queries.ts';
import { inTransaction } from '../../src/db/store.ts';
import { scratchFolder } from '../support/needs.ts';

test('during a transaction, a read gets what was committed, and a write waits and outlives its rollback', async () => {
  const store = await openStore({ data: scratchFolder() }, { create: true });
  onTestFinished(() => store.db.destroy());
  await saveSetting(store, 'site', 'committed');
  const writes = [];
  const failing = inTransaction(store, async (tx) => {
    await saveSetting(tx, 'site', 'uncommitted');
    writes.push(saveSetting(store, 'look', 'from outside'));
    expect(await findSetting(store, 'site'), 'outside').toBe('committed');
    expect(await findSetting(tx, 'site'), 'inside').toBe('uncommitted');
    throw new Error('undo it');
  });
  await expect(failing).rejects.toThrow('undo it');
  await Promise.all(writes);
  expect(await findSetting(store, 'look')).toBe('from outside');

  await saveSetting(store, 'site', 'later');
  expect(await inTransaction(store, () => findSetting(store, 'site')), 'in the next transaction').toBe('later');
});

test('reads stay with the database that was opened, when another takes the place of its folder', async () => {
  const data = join(scratchFolder(), 'data');
  const store = await openStore({ data }, { create: true });
  onTestFinished(() => store.db.destroy());
  await saveSetting(store, 'site', 'ours');
  renameSync(data, `${data}-moved`);
  await (await openStore({ data }, { create: true })).db.destroy();
  expect(await inTransaction(store, () => findSetting(store, 'site'))).toBe('ours');
});

test('a long transaction lets other work in', async () => {
  const store = await openStore({ data: scratchFolder() }, { create: true });
  onTestFinished(() => store.db.destroy());
  let time = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => ++time);
  onTestFinished(() => clock.mockRestore());
  await inTransaction(store, async (tx) => {
    let hasRun = false;
    setImmediate(() => (hasRun = true));
    for (let count = 0; count < 20; count++) await findSetting(tx, 'site');
    expect(hasRun).toBe(true);
  });
});

test('a long text is unpacked whole, with a byte order mark and with characters that span two pieces', async () => {
  const text = `\uFEFF${'あa🙂'.repeat(100_000)}`;
  expect((await unpack(pack(text))) === text).toBe(true);
});
