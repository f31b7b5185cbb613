import { setTimeout } from 'node:timers/promises';
import { CompiledQuery, type DatabaseConnection, type QueryResult, SqliteDriver } from 'kysely';
import { databaseUnavailable, WRITER_WAIT_MS } from '../failures.ts';

const MAX_PAUSE_MS = 20;

/** Another process holds the lock that a statement needs. The statement has changed nothing. */
export class Locked extends Error {}

/**
 * SQLite's own wait for a lock would block the event loop. Here a statement that finds the database locked gives the
 * one connection to other queries, and tries again.
 */
export class WaitingDriver extends SqliteDriver {
  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: (query) => this.#executeWhenUnlocked(connection, query),
      streamQuery: (query, chunkSize) => connection.streamQuery(query, chunkSize),
    };
  }

  /** Takes the write lock at once, so that no later statement of the transaction can find the database locked. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  async #executeWhenUnlocked<Row>(connection: DatabaseConnection, query: CompiledQuery): Promise<QueryResult<Row>> {
    const deadline = performance.now() + WRITER_WAIT_MS;
    for (let pause = 1; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
      try {
        return await connection.executeQuery<Row>(query);
      } catch (error) {
        if (!(error instanceof Locked)) throw error;
        if (performance.now() > deadline) throw databaseUnavailable(error.cause);
      }
      await super.releaseConnection();
      await setTimeout(pause);
      await super.acquireConnection();
    }
  }
}
