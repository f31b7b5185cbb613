import { DatabaseSync } from '@photostructure/sqlite';
import { Kysely, sql } from 'kysely';
import { openPostgres } from '../../src/db/drivers/postgres.ts';
import { createBlog } from '../../src/db/migrations/001-blog.ts';
import { newLocation } from './blog.ts';
import { unpackFixture } from './fixtures.ts';

/** A PostgreSQL database of schema 1 with a fixture's rows. Restoring would migrate them on SQLite first. */
export async function schemaOneOnPostgres(file) {
  const location = await newLocation('postgres');
  const db = new Kysely({ dialect: openPostgres(location.database) });
  await createBlog({ db, dialect: 'postgres' });
  await sql`create table schema_migrations (version integer primary key)`.execute(db);
  const source = new DatabaseSync(file);
  const tables =
    "select name from sqlite_schema where type = 'table' and name not like '%grams%' and name not like 'sqlite%'";
  for (const { name } of source.prepare(tables).all()) {
    for (const row of source.prepare(`select * from "${name}"`).all()) {
      await db
        .insertInto(name)
        .values({ ...row })
        .execute();
    }
  }
  for (const { name, seq } of source.prepare('select * from sqlite_sequence').all()) {
    const column = ['approvals', 'images'].includes(name) ? 'position' : 'id';
    await sql`select setval(pg_get_serial_sequence(${name}, ${column}), ${seq})`.execute(db);
  }
  source.close();
  await db.destroy();
  return location;
}

/** The location of a database that is still as schema 1 left it. Opening it runs the migrations there. */
export async function schemaOneLocation(fixture, database) {
  const { data, file } = unpackFixture(fixture);
  return database === 'sqlite' ? { data } : schemaOneOnPostgres(file);
}
