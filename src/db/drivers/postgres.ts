import { type Dialect, PostgresDialect, type PostgresPool } from 'kysely';
import pg from 'pg';
import { CannotWrite, databaseUnavailable, nulRefusal } from '../failures.ts';

const CONNECT_MS = 3000;

/** By SQLSTATE. An error without one is the network's, or a timeout. */
function toOwnError(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError)) return databaseUnavailable(error);
  const code = error.code ?? '';
  if (/^(53100|25006|58030)/.test(code)) return new CannotWrite(error);
  if (/^(22021|22P05)/.test(code)) return nulRefusal();
  return /^(08|53|57|25P03)/.test(code) ? databaseUnavailable(error) : error;
}

/** A connection that has failed is not asked again, not even to roll back: closing it does that, without a wait. */
function withoutReuseAfterFailure(client: pg.PoolClient): object {
  let lost: unknown;
  return {
    query: (text: string, values: unknown[]) =>
      lost
        ? Promise.reject(lost)
        : client.query(text, values).catch((error) => {
            if (!(error instanceof pg.DatabaseError) || error.severity !== 'ERROR') lost = toOwnError(error);
            throw toOwnError(error);
          }),
    release: (isBroken?: boolean) => client.release(isBroken || !!lost),
  };
}

/** Without a time limit, a query to a host that has vanished would wait for as long as TCP does. */
export function openPostgres(url: string, queryMs: number | undefined): Dialect {
  const types = new pg.TypeOverrides();
  // `count(*)` is a bigint, which `pg` gives as a string.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: queryMs,
    keepAlive: true,
  });
  // Without a listener, a dropped connection would end the process. The pool replaces it, and a query that was using it fails.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  const connect = () =>
    pool.connect().then(withoutReuseAfterFailure, (error) => Promise.reject(databaseUnavailable(error)));
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } as PostgresPool });
}
