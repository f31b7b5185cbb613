import type { ConfiguredServer } from '../../client/config/server-list.ts';
import { findingOf, warning } from '../../client/failures/failure.ts';
import type { JsonObject } from '../../client/json.ts';
import { listSwitchedOff, loadServers, ownConfigPath } from '../config/load.ts';
import { isUrl, serverAt } from '../connections/bare-url.ts';
import type { ModelFlags } from '../models/choice.ts';
import type { User } from '../user.ts';
import { examine, type Report, reportOf } from './examine.ts';
import { checkModel } from './model-check.ts';

export interface DoctorOptions extends ModelFlags {
  file?: string;
  /** A URL, or the name of a configured server. */
  target?: string;
  headers?: JsonObject;
  call?: { server: string; tool: string; input: JsonObject };
  defaultTimeoutMs: number;
  user: User | undefined;
  signal: AbortSignal;
}

async function serversToExamine({
  file,
  target,
  headers,
  call,
  user,
  defaultTimeoutMs,
}: DoctorOptions): Promise<ConfiguredServer[]> {
  try {
    if (target && isUrl(target)) return [await serverAt(target, headers, defaultTimeoutMs)];
    const servers = await loadServers({ file, only: target ?? call?.server, user, defaultTimeoutMs });
    if (servers.length) return servers;
    const switchedOff = listSwitchedOff(file);
    if (switchedOff.length) return switchedOff;
    return [
      {
        name: file ?? ownConfigPath(),
        findings: [warning('config', 'No servers are configured.', 'Add one with ringi add.')],
      },
    ];
  } catch (error) {
    return [{ name: target ?? file ?? ownConfigPath(), findings: [findingOf(error)] }];
  }
}

export async function diagnose(options: DoctorOptions): Promise<{ servers: Report[]; model?: Report }> {
  const { signal, defaultTimeoutMs, call, target } = options;
  const configured = await serversToExamine(options);
  const [servers, model] = await Promise.all([
    Promise.all(configured.map((server) => examine(server, { signal, call }))),
    target || call ? undefined : checkModel(options, AbortSignal.any([signal, AbortSignal.timeout(defaultTimeoutMs)])),
  ]);
  signal.throwIfAborted();
  return { servers, model: model && reportOf('model', model) };
}
