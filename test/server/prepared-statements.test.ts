import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/db/open.ts';
import { findSetting, saveSetting } from '../../src/db/setting-queries.ts';
import { inTransaction } from '../../src/db/store.ts';
import { newLocation } from '../support/blog.ts';
import { describeWith } from '../support/needs.ts';

/** The type and length of the message BackendKeyData. The process id follows. */
const KEY_DATA = Buffer.from('K\0\0\0\x0c');

/** Relays a database, and like PgBouncer announces a process id of its own. */
async function behindPooler(database) {
  const url = new URL(database);
  const { hostname, port } = url;
  const relay = createServer((client) => {
    const server = connect(port, hostname);
    client.pipe(server);
    server.on('end', () => client.end());
    server.on('data', (bytes) => {
      const start = bytes.indexOf(KEY_DATA);
      if (start >= 0) bytes.writeInt32BE(-1, start + KEY_DATA.length);
      client.write(bytes);
    });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());
  url.port = relay.address().port;
  return url.href;
}

describeWith('postgres', 'frequent queries', () => {
  test.each([
    ['are prepared once on a direct connection', (database) => database, 1],
    ['are never prepared behind a pooler', behindPooler, 0],
  ])('%s', async (_name, reach, count) => {
    const { database } = await newLocation('postgres');
    const store = await openStore({ database: await reach(database) }, { create: true });
    onTestFinished(() => store.db.destroy());
    // A transaction keeps to one connection.
    await inTransaction(store, async (tx) => {
      for (const value of ['first', 'second']) {
        await saveSetting(tx, 'health_probe', value);
        expect(await findSetting(tx, 'health_probe')).toBe(value);
      }
      expect((await sql`select name from pg_prepared_statements`.execute(tx.db)).rows).toHaveLength(count);
    });
  });

  test("work again after a newer release's migration has changed their columns", async () => {
    const store = await openStore(await newLocation('postgres'), { create: true });
    onTestFinished(() => store.db.destroy());
    await findSetting(store, 'site');
    await sql`alter table settings alter column value type varchar`.execute(store.db);
    await expect(findSetting(store, 'site')).rejects.toThrow('cached plan');
    expect(await findSetting(store, 'site')).toBeUndefined();
  });
});
