import { setTimeout } from 'node:timers/promises';
import type { Tool } from '@modelcontextprotocol/client';
import type { Connection } from '../../client/connection.ts';
import { Failure } from '../../client/failures/failure.ts';
import type { ServerEntry } from '../config/file.ts';
import type { Definitions } from '../pins/definitions.ts';

const WAIT_FOR_ROOM_MS = 10_000;
const POLL_MS = 50;

export interface PoolLimits {
  /** How many servers may run as child processes at once. */
  maxProcesses: number;
  idleMs: number;
}

/** What a server offers on one connection, without its credentials. */
export interface Listing extends Definitions {
  /** The tools as they came, which is how the connection takes them. */
  listed: Tool[];
}

/** One person's connection to one server. Nobody else uses it, so no state in it can show to them. */
export interface Link {
  key: string;
  entry: ServerEntry;
  connection: Connection;
  users: number;
  lastUsedAt: number;
  listing?: Listing;
  /** Shared by all who need the listing while it is being fetched. */
  fetching?: Promise<Listing>;
  /** After a failure, so that the next use first finds out whether the connection still works. */
  isSuspect?: boolean;
}

function keyOf({ name }: ServerEntry, personId: string): string {
  return `${personId}/${name}`;
}

function isProcess({ config }: ServerEntry): boolean {
  return config.transport === 'stdio';
}

/** Opens connections on use, and closes them when they are idle or their room is needed. */
export class Pool {
  isClosed = false;
  readonly #limits: PoolLimits;
  readonly #connect: (entry: ServerEntry) => Connection;
  readonly #current = new Map<string, Link>();
  /** Also those that are retired and still in use, or whose process is still ending. */
  readonly #open = new Set<Link>();
  readonly #closing = new Map<Link, Promise<void>>();

  constructor(limits: PoolLimits, connect: (entry: ServerEntry) => Connection) {
    this.#limits = limits;
    this.#connect = connect;
  }

  find(entry: ServerEntry, personId: string): Link | undefined {
    return this.#current.get(keyOf(entry, personId));
  }

  linksTo(entry: ServerEntry): Link[] {
    return [...this.#current.values()].filter((link) => link.entry === entry);
  }

  async use<Result>(entry: ServerEntry, personId: string, work: (link: Link) => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + WAIT_FOR_ROOM_MS;
    while (!this.find(entry, personId) && !this.#makeRoomFor(entry)) {
      if (performance.now() > deadline) throw this.#tooManyProcesses();
      await setTimeout(POLL_MS);
    }
    if (this.isClosed) throw new Failure('launch', 'The gateway is stopping.', 'Try again when it is back.');
    const link = this.find(entry, personId) ?? this.#add(entry, personId);
    link.users++;
    try {
      return await work(link);
    } finally {
      link.users--;
      link.lastUsedAt = Date.now();
      if (this.#current.get(link.key) !== link) this.retire(link);
    }
  }

  /** The person's next use opens a new one. This one closes when its calls have ended. */
  retire(link: Link): void {
    if (this.#current.get(link.key) === link) this.#current.delete(link.key);
    if (!link.users) void this.#close(link);
  }

  closeIdle(): void {
    for (const link of this.#current.values())
      if (!link.users && link.lastUsedAt + this.#limits.idleMs <= Date.now()) this.retire(link);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.#current.clear();
    await Promise.all([...this.#open].map((link) => this.#close(link)));
  }

  #add(entry: ServerEntry, personId: string): Link {
    const link = { key: keyOf(entry, personId), entry, connection: this.#connect(entry), users: 0, lastUsedAt: 0 };
    this.#current.set(link.key, link);
    this.#open.add(link);
    return link;
  }

  hasRoomFor(entry: ServerEntry): boolean {
    return !isProcess(entry) || this.#processes().length < this.#limits.maxProcesses;
  }

  #processes(): Link[] {
    return [...this.#open].filter((link) => isProcess(link.entry));
  }

  /** Returns whether there is room now. If not, it stops the process that has been idle longest. */
  #makeRoomFor(entry: ServerEntry): boolean {
    if (this.hasRoomFor(entry)) return true;
    const processes = this.#processes();
    const [idle] = processes.filter(({ users }) => !users).sort((a, b) => a.lastUsedAt - b.lastUsedAt);
    if (idle && !processes.some((link) => this.#closing.has(link))) this.retire(idle);
    return false;
  }

  #close(link: Link): Promise<void> | undefined {
    if (this.#open.has(link) && !this.#closing.has(link)) {
      const forget = (): void => {
        this.#open.delete(link);
        this.#closing.delete(link);
      };
      this.#closing.set(link, link.connection.session.close().then(forget, forget));
    }
    return this.#closing.get(link);
  }

  #tooManyProcesses(): Failure {
    const message = `The gateway runs at most ${this.#limits.maxProcesses} local servers at once, and all are busy.`;
    return new Failure('launch', message, 'Try again, or raise --max-processes.');
  }
}
