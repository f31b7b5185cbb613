import pLimit from 'p-limit';
import { type Approvals, registerKind } from '../approvals/approvals.ts';
import { SCHEDULE } from '../audit/actor.ts';
import { change } from '../audit/change.ts';
import type { Log } from '../base/log.ts';
import { resultsKeptSince } from './calls/held-call.ts';
import { callKind, reconcilePending } from './calls/kind.ts';
import { findUncollectedSubjects } from './calls/queries.ts';
import { endRestoredCalls } from './calls/restored.ts';
import type { ServerEntry } from './config/file.ts';
import { type Gateway, requireServer, type Upstream } from './gateway.ts';
import { loadPins } from './pins/pinning.ts';
import { connector, type SavedSignIns } from './servers/connecting.ts';
import { report } from './servers/health.ts';
import { Pool, type PoolLimits } from './servers/pool.ts';

export interface GatewayOptions extends PoolLimits {
  signIns: SavedSignIns;
  log: Log;
}

function upstreamOf(entry: ServerEntry): Upstream {
  return { entry, review: { findings: [], blocked: new Set() }, failures: {}, reported: new Map(), noticed: new Set() };
}

/** Adds the gateway's kind of request to `approvals`, and brings the requests that are open in line with the file. */
export async function openGateway(
  approvals: Approvals,
  entries: ServerEntry[],
  { signIns, log, ...limits }: GatewayOptions,
): Promise<Gateway> {
  const connect = connector(signIns, ({ name }, finding) => report(gateway, requireServer(gateway, name), finding));
  const gateway: Gateway = {
    ...approvals,
    kinds: new Map(),
    servers: new Map(entries.map((entry) => [entry.name, upstreamOf(entry)])),
    catalog: new Map(),
    uncollected: await findUncollectedSubjects(approvals, resultsKeptSince()),
    pool: new Pool(limits, connect),
    log,
    pinLoads: pLimit(1),
    onToolsChanged: [],
    wakeRunner() {},
  };
  const kind = callKind(gateway);
  registerKind(gateway, kind);
  registerKind(approvals, kind);

  for (const server of gateway.servers.values())
    for (const finding of server.entry.warnings) report(gateway, server, finding);
  await loadPins(gateway);
  await change(gateway, SCHEDULE, async (current) => {
    await endRestoredCalls(gateway, current);
    await reconcilePending(gateway, current);
  });
  return gateway;
}
