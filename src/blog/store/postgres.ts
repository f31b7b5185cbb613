import { type Dialect, PostgresDialect } from 'kysely';
import pg from 'pg';

export function openPostgres(url: string): Dialect {
  const types = new pg.TypeOverrides();
  // `count(*)` is a bigint, which `pg` gives as a string.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString: url, types, connectionTimeoutMillis: 5000 });
  // Unheard, a dropped connection ends the process. The pool replaces it, and a query that was using it fails.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool });
}
