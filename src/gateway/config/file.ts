import { resolve } from 'node:path';
import { EnglishRefusal } from '../../base/refusal.ts';
import { sha256 } from '../../base/secrets.ts';
import { quote } from '../../base/text.ts';
import { type Entry, looksLikeEntry } from '../../client/config/entry.ts';
import { type ConfigFile, type KeyPath, readConfigFile } from '../../client/config/file.ts';
import { unknownKeysOf } from '../../client/config/restrictions/unknown-keys.ts';
import { resolveServer, type ServerConfig } from '../../client/config/server.ts';
import { listServers, sectionsOf } from '../../client/config/server-list.ts';
import { Failure, type Finding, findingOf, formatFinding } from '../../client/failures/failure.ts';
import { isObject, type JsonObject } from '../../client/json.ts';
import { maskSecrets } from '../../client/secrets.ts';
import { Credentials } from './credentials.ts';
import { type Rule, readRules } from './rules.ts';
import { findDeclaredSecrets } from './secrets.ts';

/** A server as the gateway's file describes it. */
export interface ServerEntry {
  name: string;
  config: ServerConfig;
  rules: Rule[];
  credentials: Credentials;
  /** Changes if calls would go somewhere else, and not when only a credential or a rule does. */
  destination: string;
  warnings: Finding[];
}

/** Other apps' keys that restrict nothing, so that ignoring them is safe. Any other may be a misspelt restriction. */
const HARMLESS_KEYS = ['autoApprove', 'alwaysAllow', 'trust', 'transportType'];

const TWO_SPELLINGS = [
  ['tools', 'enabled_tools'],
  ['disabledTools', 'disabled_tools'],
] as const;

function findStrayRules(value: unknown, keys: KeyPath = []): KeyPath | undefined {
  if (!isObject(value) || looksLikeEntry(value)) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const isRules = /^rules?$/i.test(key) && !looksLikeEntry(inner);
    const found = isRules ? [...keys, key] : findStrayRules(inner, [...keys, key]);
    if (found) return found;
  }
  return undefined;
}

function checkPlacement(file: ConfigFile): void {
  const stray = findStrayRules(file.data);
  if (!stray) return;
  const fix = 'Put them into the entry of their server, beside its "command" or "url".';
  throw new Failure('config', `${file.locate(stray)}: these rules belong to no server.`, fix);
}

function checkKeys({ file, keys, written }: Entry): void {
  const { oauth } = written as { oauth?: object };
  const unknown = unknownKeysOf(written as JsonObject).find((path) => !HARMLESS_KEYS.includes(path.join('.')));
  if (oauth && 'rules' in oauth)
    throw new Failure('config', `${file.locate([...keys, 'oauth'])}: "rules" is inside "oauth".`, 'Move it out.');
  for (const [ours, codex] of TWO_SPELLINGS) {
    if (ours in (written as object) && codex in (written as object))
      throw new Failure('config', `${file.locate([...keys, codex])}: "${ours}" is given too.`, 'Keep one of the two.');
  }
  if (!unknown) return;
  const message = `${file.locate([...keys, ...unknown])}: Ringi has no setting ${quote(unknown.join('.'))}, and so could not keep to it.`;
  throw new Failure('config', message, 'Check its spelling, or remove it.');
}

async function readServer(entry: Entry): Promise<ServerEntry> {
  checkKeys(entry);
  const rules = readRules(entry);
  const config = await resolveServer(entry, {});
  const credentials = new Credentials(entry, config);
  const { name, transport, target, args, cwd, env, headers } = config;
  const place = JSON.stringify([transport, target, args, cwd, Object.entries({ ...env, ...headers }).sort()]);
  return {
    name,
    config: { ...config, secrets: credentials.spellings },
    rules,
    credentials,
    destination: sha256(maskSecrets(place, findDeclaredSecrets(entry, config))),
    warnings: entry.warnings,
  };
}

/** Refuses the whole file for any mistake, since a gateway that ran on part of it might let too much through. */
export async function readGatewayFile(path: string): Promise<ServerEntry[]> {
  const file = readConfigFile(resolve(path));
  checkPlacement(file);
  const servers: ServerEntry[] = [];
  const mistakes: Finding[] = [];
  for (const { name, entry, findings } of listServers(file, { maySetTrust: true })) {
    try {
      if (entry && servers.some((other) => other.name === name))
        throw new Failure('config', `${file.locate(entry.keys)}: two servers are named ${name}.`, 'Rename one.');
      if (entry) servers.push(await readServer(entry));
      else mistakes.push(...findings);
    } catch (error) {
      mistakes.push(findingOf(error));
    }
  }
  if (mistakes.length) throw new EnglishRefusal(mistakes.map(formatFinding).join('\n'));
  if (servers.length) return servers;
  const place = file.locate(sectionsOf(file)[0]?.keys ?? []);
  throw new Failure('config', `${place}: the file lists no server that is enabled.`, 'Add one.');
}
