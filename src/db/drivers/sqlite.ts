import { chmodSync, closeSync, existsSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { type Dialect, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { CannotWrite, nulRefusal, WRITER_WAIT_MS } from '../failures.ts';
import { Locked, SharingDriver } from './sqlite-sharing.ts';

export const FILE_NAME = 'ringi.db';
/** For the write-ahead log. SQLite's default is four times this, and as large as the text of 400 articles. */
const WAL_LIMIT = { pages: 256, bytes: 2 ** 20 };

export function hasSqliteFile(folder: string): boolean {
  return existsSync(join(folder, FILE_NAME));
}

export function openSqlite(folder: string, { oneConnection }: { oneConnection?: boolean } = {}): Dialect {
  const file = createPrivateFile(folder);
  const database = adapt(connect(file));
  // Opened now, since the path may later lead to another file.
  const readOnly = oneConnection ? undefined : adapt(connectForReading(file));
  const createDriver = (): SharingDriver => new SharingDriver(database, readOnly);
  return Object.assign(new SqliteDialect({ database }), { createDriver });
}

function connect(file: string): InstanceType<typeof DatabaseSync> {
  const connection = new DatabaseSync(file, { timeout: WRITER_WAIT_MS });
  // This build's default for WAL is NORMAL, under which a power cut can lose acknowledged commits.
  connection.exec(
    'pragma journal_mode = wal; pragma synchronous = full; pragma fullfsync = on; pragma foreign_keys = on',
  );
  // Without the limit, the write-ahead log would stay as large as the largest write.
  connection.exec(`pragma wal_autocheckpoint = ${WAL_LIMIT.pages}; pragma journal_size_limit = ${WAL_LIMIT.bytes}`);
  // From here on the driver does the waiting.
  connection.exec('pragma busy_timeout = 0');
  return connection;
}

/** Not opened as read-only: whichever connection closes last has to fold the write-ahead log into the file. */
function connectForReading(file: string): InstanceType<typeof DatabaseSync> {
  const connection = connect(file);
  connection.exec('pragma query_only = on');
  return connection;
}

function createPrivateFile(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // A folder that holds other things too, such as a home folder, is not ours to lock.
  if (readdirSync(folder).every((name) => name.startsWith(FILE_NAME))) chmodSync(folder, 0o700);
  const file = join(folder, FILE_NAME);
  // Only when new: closing a descriptor drops every POSIX lock that this process holds on the file.
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
  // SQLite gives its -wal and -shm files the same mode.
  chmodSync(file, 0o600);
  return file;
}

/** Kysely's dialect expects the API of better-sqlite3, and the driver has that of node:sqlite. */
function adapt(connection: InstanceType<typeof DatabaseSync>): SqliteDatabase & { inTransaction: boolean } {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    memoMethod(sql) {
      const statement = withOwnErrors(() => connection.prepare(sql));
      return {
        reader: statement.columns().length > 0,
        all: (parameters) => withOwnErrors(() => statement.all(...checked(parameters))),
        run: (parameters) => withOwnErrors(() => statement.run(...checked(parameters))),
        iterate: (parameters) => statement.iterate(...checked(parameters)),
      };
    },
  });
  return {
    prepare: (sql) => statements.memo(sql),
    close: () => connection.close(),
    get inTransaction() {
      return connection.isTransaction;
    },
  };
}

// By SQLite's fixed messages, since the driver gives no result code for a statement that returns rows.
const LOCKED = 'database is locked';
const UNWRITABLE = ['attempt to write a readonly database', 'disk I/O error', 'database or disk is full'];

function withOwnErrors<Result>(run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    const { message, errstr = message } = error as Error & { errstr?: string };
    if (errstr === LOCKED) throw new Locked(LOCKED, { cause: error });
    throw UNWRITABLE.includes(errstr) ? new CannotWrite(error) : error;
  }
}

/** The driver would store NULL for a date and cut a text at NUL, both in silence. */
function checked(parameters: readonly unknown[]): readonly unknown[] {
  for (const value of parameters) {
    if (value instanceof Date) throw new TypeError('SQLite cannot bind a Date');
    if (typeof value === 'string' && value.includes('\0')) throw nulRefusal();
  }
  return parameters;
}
