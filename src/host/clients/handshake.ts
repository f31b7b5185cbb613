import {
  type AuthProvider,
  Client,
  type ClientCapabilities,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SSEClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { VERSION } from '../../base/package.ts';
import type { ServerConfig } from '../config/server.ts';
import { stopwatch } from '../events.ts';
import { stateFile } from '../home.ts';
import { HttpTransport } from './http-transport.ts';
import { ProcessTransport } from './process-transport.ts';
import { untilAborted } from './waiting.ts';

/** Some old servers never answer a method that they don't know. */
const STDIO_PROBE_MS = 3000;
/** A server may be upgraded, and would go on answering `initialize` without a word. */
const VERDICT_LIFETIME_MS = 24 * 60 * 60_000;

/** Servers for which the probe cost a restart or a wait, each with the time until which it is skipped. */
const slowProbes = stateFile('old-era.json', { until: {} as Record<string, number> });

export interface Link {
  client: Client;
  transport: Transport;
}

export interface HandshakeOptions {
  capabilities: ClientCapabilities;
  authProvider?: AuthProvider;
  signal: AbortSignal;
  /** Runs for each attempt before it connects. */
  prepare(link: Link): void;
}

function createTransport(config: ServerConfig, authProvider: AuthProvider | undefined): Transport {
  if (config.transport === 'stdio') return new ProcessTransport(config);
  const options = { authProvider, requestInit: { headers: config.headers } };
  return config.transport === 'sse'
    ? new SSEClientTransport(new URL(config.target), options)
    : new HttpTransport(new URL(config.target), { ...options, onInsufficientScope: 'throw' });
}

/** Connects in whichever era the server speaks. */
export async function handshake(config: ServerConfig, options: HandshakeOptions): Promise<Link> {
  const { capabilities, signal } = options;
  const isStdio = config.transport === 'stdio';
  let link: Link | undefined;

  async function attempt(probeMs: number | undefined): Promise<Link> {
    signal.throwIfAborted();
    const versionNegotiation = probeMs ? ({ mode: 'auto', probe: { timeoutMs: probeMs } } as const) : undefined;
    const client = new Client({ name: 'ringi', version: VERSION }, { capabilities, versionNegotiation, logger: {} });
    const transport = createTransport(config, options.authProvider);
    link = { client, transport };
    options.prepare(link);
    try {
      // The signal bounds the whole of it. The SDK's own timeout misses an SSE stream that never opens.
      await untilAborted(client.connect(transport, { timeout: 2 * config.startupTimeoutMs }), signal);
      return link;
    } catch (error) {
      await transport.close();
      throw error;
    }
  }

  const skipsProbe = config.transport === 'sse' || (slowProbes.read().until[config.fingerprint] ?? 0) > Date.now();
  const probeMs = isStdio ? Math.min(STDIO_PROBE_MS, config.startupTimeoutMs / 2) : 2 * config.startupTimeoutMs;
  const elapsed = stopwatch();
  try {
    const first = await attempt(skipsProbe ? undefined : probeMs);
    if (isStdio && !skipsProbe && elapsed() >= probeMs && first.client.getProtocolEra() === 'legacy') remember(config);
    return first;
  } catch (error) {
    // A server of the new era alone, which was slow to start or has been upgraded.
    if (error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion) {
      return attempt(2 * config.startupTimeoutMs);
    }
    // Some old servers exit on the probe, or answer it with a 500.
    const hasExited = link?.transport instanceof ProcessTransport && link.transport.ending !== undefined;
    const wasRejected = error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed;
    if (skipsProbe || !(hasExited || wasRejected)) throw error;
    const second = await attempt(undefined);
    if (isStdio) remember(config);
    return second;
  }
}

function remember({ fingerprint }: ServerConfig): void {
  try {
    slowProbes.update((state) => {
      const current = Object.entries(state.until).filter(([, until]) => until > Date.now());
      state.until = { ...Object.fromEntries(current), [fingerprint]: Date.now() + VERDICT_LIFETIME_MS };
    });
  } catch {
    // It only saves time, so a read-only home folder must not cost the connection.
  }
}
