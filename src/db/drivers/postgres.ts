import { type Dialect, PostgresDialect, type PostgresPool } from 'kysely';
import pg from 'pg';
import { CannotWrite, databaseUnavailable, nulRefusal } from '../failures.ts';
import { preparedNameOf } from '../prepared.ts';

const CONNECT_MS = 3000;

// By SQLSTATE, or by its class.
/** A full disk, a read-only transaction, an I/O error. */
const CANNOT_WRITE = /^(53100|25006|58030)/;
/** A character that the encoding lacks, in a text or in JSON. */
const HAS_NUL = /^(22021|22P05)/;
/** The connection, resources, an operator's intervention, a transaction that stayed idle. */
const UNAVAILABLE = /^(08|53|57|25P03)/;

/** A prepared statement's columns have changed, as after a newer release's migration. A new connection prepares it anew. */
const STALE_STATEMENT = '0A000';

/** An error that is not PostgreSQL's is the network's, or a timeout. */
function toOwnError(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError)) return databaseUnavailable(error);
  const code = error.code ?? '';
  if (CANNOT_WRITE.test(code)) return new CannotWrite(error);
  if (HAS_NUL.test(code)) return nulRefusal();
  return UNAVAILABLE.test(code) ? databaseUnavailable(error) : error;
}

/** The connections that lead to PostgreSQL itself. A pooler may give each query to another server process. */
const directConnections = new WeakSet<pg.ClientBase>();

/** A pooler makes up the process id that it announces to a client, since it has to route cancellations itself. */
async function isDirect(client: pg.ClientBase): Promise<boolean> {
  const announcedId = (client as pg.ClientBase & { processID: number }).processID;
  const { rows } = await client.query('select pg_backend_pid() as id');
  return rows[0].id === announcedId;
}

/** A connection that has failed is not asked again, not even to roll back: closing it does that, without a wait. */
function forKysely(client: pg.PoolClient): object {
  let lost: unknown;
  return {
    async query(text: string, values: unknown[]) {
      if (lost) throw lost;
      try {
        const name = directConnections.has(client) ? preparedNameOf(text) : undefined;
        return await client.query({ text, values, name });
      } catch (error) {
        const isConnectionUsable =
          error instanceof pg.DatabaseError && error.severity === 'ERROR' && error.code !== STALE_STATEMENT;
        if (!isConnectionUsable) lost = toOwnError(error);
        throw toOwnError(error);
      }
    },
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
    async onConnect(client) {
      client.on('error', () => {});
      if (await isDirect(client)) directConnections.add(client);
    },
  });
  // Without listeners, a dropped connection would end the process. The pool replaces it, and a query that was using it fails.
  pool.on('error', () => {});
  const connect = () => pool.connect().then(forKysely, (error) => Promise.reject(databaseUnavailable(error)));
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } as PostgresPool });
}
