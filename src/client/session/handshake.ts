import {
  type ClientCapabilities,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  type Transport,
} from '@modelcontextprotocol/client';
import { httpFetch } from '../../base/http/fetch.ts';
import { VERSION } from '../../base/package.ts';
import type { ServerConfig } from '../config/server.ts';
import { MessageReader } from '../messages/reader.ts';
import type { Repairs } from '../messages/repairs.ts';
import type { OAuthSession } from '../oauth/oauth-session.ts';
import { TaskClient } from '../tasks/task-client.ts';
import { stopwatch, untilAborted } from '../timing.ts';
import { HttpTransport, SseTransport } from '../transports/http-transport.ts';
import { ProcessTransport } from '../transports/process-transport.ts';

/** Some legacy servers never answer a method that they don't know. */
const STDIO_PROBE_MS = 3000;
/** An upgraded server still answers `initialize`, so only a new probe would notice the upgrade. */
const REMEMBER_LEGACY_MS = 24 * 60 * 60_000;

/**
 * The SDK calls revision 2026-07-28 the modern era, and the revisions that start with `initialize` the legacy era. It
 * sends a probe to tell them apart. This store remembers the legacy servers for which that cost a restart or a wait.
 */
export interface EraStore {
  /** Until when, in milliseconds since 1970, the server with this `ServerConfig.fingerprint` needs no probe. */
  getLegacyUntil(fingerprint: string): Promise<number | undefined>;
  saveLegacyUntil(fingerprint: string, time: number): Promise<void>;
}

export interface ConnectedClient {
  client: TaskClient;
  transport: Transport;
}

export interface HandshakeOptions {
  capabilities: ClientCapabilities;
  oauth?: OAuthSession;
  repairs: Repairs;
  eraStore: EraStore;
  signal: AbortSignal;
  /** Runs for each attempt before it connects. */
  prepare(connected: ConnectedClient): void;
}

function createTransport(config: ServerConfig, oauth: OAuthSession | undefined, reader: MessageReader): Transport {
  if (config.transport === 'stdio') return new ProcessTransport(config, reader);
  const options = { authProvider: oauth, fetch: oauth?.fetch ?? httpFetch, requestInit: { headers: config.headers } };
  return new (config.transport === 'sse' ? SseTransport : HttpTransport)(new URL(config.target), options, reader);
}

/** Connects in whichever era the server speaks. */
export async function handshake(config: ServerConfig, options: HandshakeOptions): Promise<ConnectedClient> {
  const { capabilities, eraStore, signal } = options;
  const isStdio = config.transport === 'stdio';
  let connected: ConnectedClient | undefined;

  async function attempt(probeMs: number | undefined): Promise<ConnectedClient> {
    signal.throwIfAborted();
    const versionNegotiation = probeMs ? ({ mode: 'auto', probe: { timeoutMs: probeMs } } as const) : undefined;
    const client = new TaskClient(
      { name: 'ringi', version: VERSION },
      { capabilities, versionNegotiation, logger: {} },
    );
    const reader = new MessageReader(options.repairs);
    const transport = createTransport(config, options.oauth, reader);
    reader.reply = (message) => void transport.send(message).catch(() => {});
    connected = { client, transport };
    options.prepare(connected);
    try {
      // The SDK's own timeout misses an SSE stream that never opens, so the signal limits the whole attempt.
      await untilAborted(client.connect(transport, { timeout: 2 * config.startupTimeoutMs }), signal);
      return connected;
    } catch (error) {
      await transport.close();
      throw (error instanceof ProtocolError && reader.unreadableDiscovery) || error;
    }
  }

  async function rememberAsLegacy(): Promise<void> {
    // This only saves time, so a store that can't be written must not fail the connection.
    await eraStore.saveLegacyUntil(config.fingerprint, Date.now() + REMEMBER_LEGACY_MS).catch(() => {});
  }

  const skipsProbe =
    config.transport === 'sse' || ((await eraStore.getLegacyUntil(config.fingerprint)) ?? 0) > Date.now();
  const probeMs = isStdio ? Math.min(STDIO_PROBE_MS, config.startupTimeoutMs / 2) : 2 * config.startupTimeoutMs;
  const elapsed = stopwatch();
  try {
    const first = await attempt(skipsProbe ? undefined : probeMs);
    const probeTimedOut = !skipsProbe && elapsed() >= probeMs && first.client.getProtocolEra() === 'legacy';
    if (isStdio && probeTimedOut) await rememberAsLegacy();
    return first;
  } catch (error) {
    // The server speaks only the modern era. It was too slow for the probe, or was upgraded since we remembered it.
    if (error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion) {
      return attempt(2 * config.startupTimeoutMs);
    }
    // Some legacy servers exit on the probe, or answer it with a 500.
    const hasExited = connected?.transport instanceof ProcessTransport && connected.transport.exitReason !== undefined;
    const wasRejected = error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed;
    if (skipsProbe || !(hasExited || wasRejected)) throw error;
    const second = await attempt(undefined);
    if (isStdio) await rememberAsLegacy();
    return second;
  }
}
