// The settings outside an entry that switch servers off or narrow them.
import { basename } from 'node:path';
import { z } from 'zod';
import { fold, quote } from '../../../base/text.ts';
import { Failure } from '../../failures/failure.ts';
import { isObject } from '../../json.ts';
import { type Entry, looksLikeEntry } from '../entry.ts';
import { names, parseAt } from '../entry-schema.ts';
import { type ConfigFile, type KeyPath, valueAt } from '../file.ts';
import { GEMINI_SWITCHES, settingsSectionsOf } from './places.ts';
import { isAllowedBy, isDeniedBy, SERVER_PATTERNS } from './server-patterns.ts';
import { claudeServerName, type ToolLimit, withoutArguments } from './tool-limits.ts';
import { isMisspellingOf, lettersOf, looksRestricting } from './unknown-keys.ts';
import { noSandbox, type Unsupported, unknownRestriction } from './unsupported.ts';

/** What one setting means for one server. */
export interface Verdict {
  isOff?: boolean;
  toolLimit?: ToolLimit;
  unsupported?: Unsupported;
}

export interface Restriction {
  file: ConfigFile;
  /** Of the top of the file, or of a project. */
  section: KeyPath;
  keys: KeyPath;
  judge(entry: Entry): Verdict;
}

interface Setting {
  keys: string[];
  schema: z.ZodType;
  judge(value: never, entry: Entry, section: unknown): Verdict;
}

function setting<Value>(
  keys: string[],
  schema: z.ZodType<Value>,
  judge: (value: Value, entry: Entry, section: unknown) => Verdict,
): Setting {
  return { keys, schema, judge };
}

const keyOf = (entry: Entry): string => String(entry.keys.at(-1));

/** A list that switches off may name a server loosely, while one that allows must be exact. */
function isNamedIn(list: string[], entry: Entry): boolean {
  const spellings = ['*', fold(keyOf(entry)).trim(), fold(entry.name)];
  return list.some((name) => spellings.includes(fold(name).trim()));
}

const offIfNamed = (list: string[], entry: Entry): Verdict => ({ isOff: isNamedIn(list, entry) });
const offUnlessNamed = (list: string[], entry: Entry): Verdict => ({ isOff: !list.includes(keyOf(entry)) });
const offUnless = (isEnabled: boolean): Verdict => ({ isOff: !isEnabled });

function limit(effect: ToolLimit['effect'], app: NonNullable<ToolLimit['naming']>['app']) {
  return (rules: string[], entry: Entry): Verdict => ({
    toolLimit: { effect, patterns: rules.map(withoutArguments), naming: { app, server: keyOf(entry) } },
  });
}

/** A server that is denied as a whole would still give its resources and prompts, if only its tools were left out. */
function denyInClaude(rules: string[], entry: Entry): Verdict {
  return { ...limit('deny', 'claude')(rules, entry), isOff: rules.includes(claudeServerName(keyOf(entry))) };
}

/** It spares the user's own server of that name, since people reject a project's in order to use their own. */
function rejectProjectServer(list: string[], entry: Entry): Verdict {
  const isPersonal = basename(entry.file.path) === '.claude.json';
  return { isOff: !isPersonal && isNamedIn(list, entry) };
}

/** Gemini CLI denies every tool that is in none of the three lists, a server's too. */
function onlyCoreTools(core: string[], entry: Entry, section: unknown): Verdict {
  const others = ['allowed', 'confirmationRequired'].flatMap(
    (key) => names.safeParse(valueAt(section, ['tools', key])).data ?? [],
  );
  return limit('only', 'gemini')([...core, ...others], entry);
}

function sandboxSetting(keys: string[], isOn: (value: unknown) => boolean): Setting {
  return setting(keys, z.unknown(), (value, { transport }) =>
    transport === 'stdio' && isOn(value) ? { unsupported: noSandbox(keys) } : {},
  );
}

function policySetting(key: string): Setting {
  const cause = `"${key}" names policies of Gemini CLI, which Ringi can't apply`;
  const unsupported = { keys: [key], cause, fix: 'Give Ringi an entry of its own, with "tools" or "disabledTools".' };
  return setting([key], names, (paths) => (paths.length ? { unsupported } : {}));
}

const SETTINGS: Setting[] = [
  // Claude Code
  setting(['disabledMcpServers'], names, offIfNamed),
  setting(['disabledMcpjsonServers'], names, rejectProjectServer),
  setting(['deniedMcpServers'], SERVER_PATTERNS, (list, entry) => ({ isOff: isDeniedBy(list, entry) })),
  setting(['allowedMcpServers'], SERVER_PATTERNS, (list, entry) => ({ isOff: !isAllowedBy(list, entry) })),
  setting(['permissions', 'deny'], names, denyInClaude),
  setting(['permissions', 'ask'], names, limit('ask', 'claude')),
  // Claude Desktop
  setting(['isLocalDevMcpEnabled'], z.boolean(), offUnless),
  // Gemini CLI
  setting(['mcp', 'allowed'], names, offUnlessNamed),
  setting(['mcp', 'excluded'], names, offIfNamed),
  setting(['admin', 'mcp', 'enabled'], z.boolean(), offUnless),
  setting(['tools', 'exclude'], names, limit('deny', 'gemini')),
  setting(['tools', 'confirmationRequired'], names, limit('ask', 'gemini')),
  setting(['tools', 'core'], names, onlyCoreTools),
  sandboxSetting(['tools', 'sandbox'], (value) => (isObject(value) ? value.enabled !== false : !!value)),
  policySetting('policyPaths'),
  policySetting('adminPolicyPaths'),
  // Gemini CLI's older spellings. As an object, `sandbox` is VS Code's or Claude Code's, and puts no server in one.
  setting(['allowMCPServers'], names, offUnlessNamed),
  setting(['excludeMCPServers'], names, offIfNamed),
  setting(['excludeTools'], names, limit('deny', 'gemini')),
  sandboxSetting(['sandbox'], (value) => !isObject(value) && !!value),
  // VS Code's settings.json. With "registry", it starts only servers that it has checked against one.
  setting(['chat.mcp.enabled'], z.boolean(), offUnless),
  setting(['chat.mcp.access'], z.enum(['all', 'registry', 'none']), (access) => offUnless(access === 'all')),
  setting(['chat.tools.eligibleForAutoApproval'], z.record(z.string(), z.boolean()), (tools, entry) => {
    const ineligible = Object.keys(tools).filter((tool) => !tools[tool]);
    return limit('ask', 'vscode')(ineligible, entry);
  }),
];

const GROUPS = ['mcp', 'tools', 'permissions'];

/** The apps have hundreds of other settings, so only a key that is nearly one of the above is suspect. */
const SUSPECT_KEY =
  /^((disabled?|excluded?|deny|denied|blocked|disallowed)(mcp|mcpjson)?(servers?|tools)|allow(ed)?(mcp)?servers?)$/;

function findMisspelt(section: unknown): KeyPath | undefined {
  const keysAt = (...path: string[]): string[] => {
    const value = valueAt(section, path);
    // In a file with no wrapper, these can be servers.
    return isObject(value) && !looksLikeEntry(value)
      ? Object.keys(value).filter((key) => !looksLikeEntry(value[key]))
      : [];
  };
  for (const parent of [[], ...GROUPS.map((key) => [key])]) {
    const siblings = SETTINGS.filter(({ keys }) => keys.slice(0, -1).join() === parent.join());
    const known = siblings.map(({ keys }) => keys.at(-1) as string);
    const isSuspect = (key: string): boolean =>
      known.some((name) => isMisspellingOf(name, key)) ||
      SUSPECT_KEY.test(lettersOf(key)) ||
      (parent[0] === 'mcp' && looksRestricting(key));
    const misspelt = keysAt(...parent).find((key) => !known.includes(key) && isSuspect(key));
    if (misspelt !== undefined) return [...parent, misspelt];
  }
  return undefined;
}

/** `{ a: { b: value } }`, so that a mistake in the value is reported with its whole name. */
function schemaAt([key, ...rest]: string[], schema: z.ZodType): z.ZodType {
  return key === undefined ? schema : z.object({ [key]: schemaAt(rest, schema) });
}

function readSection(file: ConfigFile, section: KeyPath, settings: unknown): Restriction[] {
  const misspelt = findMisspelt(settings);
  if (misspelt) {
    const { cause, fix } = unknownRestriction(misspelt);
    throw new Failure('config', `${file.locate([...section, ...misspelt])}: ${cause}.`, fix);
  }
  const misshapen = GROUPS.find((key) => !isObject(valueAt(settings, [key]) ?? {}));
  if (misshapen) {
    const message = `${file.locate([...section, misshapen])}: ${quote(misshapen)} is not an object of settings.`;
    throw new Failure('config', message, 'To restrict a server, put "disabled" or "tools" into its entry.');
  }
  return SETTINGS.filter(({ keys }) => valueAt(settings, keys) !== undefined).map(({ keys, schema, judge }) => {
    const value = valueAt(parseAt(schemaAt(keys, schema), file, section, settings), keys);
    return { file, section, keys, judge: (entry) => judge(value as never, entry, settings) };
  });
}

function readGeminiSwitches(file: ConfigFile): Restriction[] {
  const switches = parseAt(z.record(z.string(), z.object({ enabled: z.boolean() })), file, [], file.data);
  return Object.keys(switches)
    .filter((name) => !switches[name]?.enabled)
    .map((name) => ({ file, section: [], keys: [name, 'enabled'], judge: (entry) => offIfNamed([name], entry) }));
}

/** Throws for a setting that can't be read, since there is no telling which servers it was meant for. */
export function readRestrictions(file: ConfigFile): Restriction[] {
  if (basename(file.path) === GEMINI_SWITCHES) return readGeminiSwitches(file);
  return settingsSectionsOf(file).flatMap(({ keys, settings }) => readSection(file, keys, settings));
}
