// SQLite works on the main thread. This keeps a long transaction, or another process's lock, from holding up readers.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { CompiledQuery, type DatabaseConnection, type QueryResult, type SqliteDatabase, SqliteDriver } from 'kysely';
import { databaseUnavailable, WRITER_WAIT_MS } from '../failures.ts';

const MAX_PAUSE_MS = 20;
/** How long one query or transaction may go on before other requests get a turn. */
const TIME_SLICE_MS = 5;

/** Another process holds the lock that a statement needs. The statement has changed nothing. */
export class Locked extends Error {}

/** One query's or one transaction's use of the database. It takes the main connection when it first needs that. */
interface Session extends DatabaseConnection {
  main?: DatabaseConnection;
  sliceStart: number;
}

/** SQLite answers at once, so awaiting a query lets no other request run. */
async function giveWayIfDue(session: Session): Promise<void> {
  if (performance.now() - session.sliceStart < TIME_SLICE_MS) return;
  await setImmediate();
  session.sliceStart = performance.now();
}

/**
 * Sessions take turns on the main connection. While it is taken, a query that only reads uses a second one, and sees
 * what has been committed, as it would on PostgreSQL.
 */
export class SharingDriver extends SqliteDriver {
  readonly #readOnlyDriver: SqliteDriver | undefined;
  #readOnly: DatabaseConnection | undefined;
  /** The sessions that have the main connection, or wait for it. */
  #mainUsers = 0;

  constructor(main: SqliteDatabase, readOnly?: SqliteDatabase) {
    super({ database: main });
    this.#readOnlyDriver = readOnly && new SqliteDriver({ database: readOnly });
  }

  override async init(): Promise<void> {
    await super.init();
    await this.#readOnlyDriver?.init();
    // Never released: its queries are single statements, which can't overlap.
    this.#readOnly = await this.#readOnlyDriver?.acquireConnection();
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const session: Session = {
      sliceStart: performance.now(),
      executeQuery: (query) => this.#executeWhenUnlocked(session, query),
      streamQuery: (query) => this.#stream(session, query),
    };
    return session;
  }

  override async releaseConnection(session?: Session): Promise<void> {
    if (!session?.main) return;
    session.main = undefined;
    this.#mainUsers--;
    await super.releaseConnection();
  }

  /** Takes the write lock at once, so that no later statement of the transaction can find the database locked. */
  override async beginTransaction(session: Session): Promise<void> {
    await session.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  override async destroy(): Promise<void> {
    await this.#readOnlyDriver?.destroy();
    await super.destroy();
  }

  async #mainFor(session: Session): Promise<DatabaseConnection> {
    if (session.main) return session.main;
    this.#mainUsers++;
    session.main = await super.acquireConnection();
    return session.main;
  }

  async #connectionFor(session: Session, { sql }: CompiledQuery): Promise<DatabaseConnection> {
    const wouldWait = !session.main && this.#mainUsers > 0;
    // A query that starts with `with` may write, so it waits like any other.
    const onlyReads = sql.startsWith('select ');
    return wouldWait && onlyReads && this.#readOnly ? this.#readOnly : this.#mainFor(session);
  }

  /** SQLite's own wait for a lock would block the event loop. Here the statement frees the connection, and tries again. */
  async #executeWhenUnlocked<Row>(session: Session, query: CompiledQuery): Promise<QueryResult<Row>> {
    let deadline: number | undefined;
    for (let pause = 1; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
      try {
        const connection = await this.#connectionFor(session, query);
        const result = await connection.executeQuery<Row>(query);
        await giveWayIfDue(session);
        return result;
      } catch (error) {
        if (!(error instanceof Locked)) throw error;
        deadline ??= performance.now() + WRITER_WAIT_MS;
        if (performance.now() > deadline) throw databaseUnavailable(error.cause);
      }
      await this.releaseConnection(session);
      await setTimeout(pause);
    }
  }

  async *#stream<Row>(session: Session, query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield* (await this.#mainFor(session)).streamQuery<Row>(query);
  }
}
