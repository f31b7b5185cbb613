import type { Connection } from '../../client/connection.ts';
import { type Finding, findingOf } from '../../client/failures/failure.ts';
import type { JsonObject } from '../../client/json.ts';
import { type LoadOptions, loadServers } from '../config/load.ts';
import type { Emit } from '../events.ts';
import { serverAt } from './bare-url.ts';
import { createConnection, type HostConnectionOptions } from './create-connection.ts';

export interface ServersOptions extends HostConnectionOptions, LoadOptions {
  /** Replaces the call timeout of every entry. */
  timeoutMs?: number;
  /** One remote server, in place of those in any file. */
  url?: string;
  headers?: JsonObject;
}

export interface Server {
  name: string;
  /** Absent if its entry can't be used. */
  connection?: Connection;
  /** Why it is not running. */
  error?: Finding;
}

/** The configured servers, each with a client of its own. */
export class Servers {
  readonly all: Server[] = [];
  readonly #options: ServersOptions;

  constructor(options: ServersOptions) {
    this.#options = options;
  }

  get emit(): Emit {
    return this.#options.emit;
  }

  get running(): Connection[] {
    return this.all.flatMap(({ connection, error }) => (connection && !error ? connection : []));
  }

  /** Starts them in parallel. One that fails is reported, and leaves the others working. */
  async start(signal?: AbortSignal): Promise<void> {
    const { emit, timeoutMs, url, headers } = this.#options;
    const configured = url ? [await serverAt(url, headers)] : await loadServers(this.#options);
    for (const { name, config, findings } of configured) {
      if (config && timeoutMs) config.timeoutMs = timeoutMs;
      for (const finding of findings) emit({ type: 'finding', server: name, finding });
      const connection = config && createConnection(config, this.#options);
      this.all.push({ name, connection, error: findings.find(({ severity }) => severity === 'error') });
    }
    const starts = this.all.map(async (server) => {
      await this.connect(server, signal);
      if (server.connection && server.error) emit({ type: 'finding', server: server.name, finding: server.error });
    });
    await Promise.all(starts);
  }

  async connect(server: Server, signal?: AbortSignal): Promise<void> {
    if (!server.connection) return;
    try {
      await server.connection.connect(signal);
      server.error = undefined;
    } catch (error) {
      server.error = findingOf(error);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map(({ connection }) => connection?.session.close()));
  }
}
