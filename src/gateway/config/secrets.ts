// Which values of an entry are credentials. Wider than for the host, since here they would reach other people.
import type { Entry } from '../../client/config/entry.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import { referencesIn, variableForInput } from '../../client/config/variables.ts';
import { SECRET_NAME, withoutAuthScheme } from '../../client/secrets.ts';

const MORE_SECRET_NAMES = /(^|[_-])(pat|pass|pwd)($|[_-])/i;
/** The whole address is the credential, and it also says where calls go. */
const SECRET_ADDRESS_NAMES = /(^|[_-])(dsn|webhook)($|[_-])/i;
/** Other names with "key" in them, such as PROJECT_KEY, often hold a plain word that results are full of. */
const SURE_NAMES = /auth|token|secret|passw|credential|cookie|(api|access|private|license)[_-]?key|^-*key$/i;
const PLAIN_WORD = /^[a-z_-]{1,19}$/i;
/** As in a query, a header, JSON or `NAME=value`. */
const NAME_AND_VALUE = /([\w-]+)["']?\s*[=:]\s*["']?(?:(?:Bearer|Basic|token) +)?(?=([^\s"'&,;}]+))/gi;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/@]+)@/g;

type Named = [name: string, value: string];

function isOrdinaryKey([name, value]: Named): boolean {
  return /key/i.test(name) && !SURE_NAMES.test(name) && PLAIN_WORD.test(value);
}

function isNamedSecret([name, value]: Named): boolean {
  const hasSecretName = SECRET_NAME.test(name) || (MORE_SECRET_NAMES.test(name) && name !== 'PWD');
  return hasSecretName && !isOrdinaryKey([name, value]);
}

/** A long run of letters and digits, or a UUID. Host names and bucket names have neither. */
function looksRandom(text: string): boolean {
  const hasRandomRun = text.match(/[a-z\d]{16,}/gi)?.some((run) => /\d/.test(run) && /[a-z]/i.test(run));
  return /^\w[\w.+=~-]{19,}$/.test(text) && (hasRandomRun || /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text));
}

function variablesOf(entry: Entry): { named: Named; place: string }[] {
  return referencesIn(entry).map(({ name, isInput, place }) => ({
    named: [name, process.env[isInput ? variableForInput(name) : name] ?? ''],
    place,
  }));
}

/** The credentials that a name or a place marks as such. Replacing one never sends calls somewhere else. */
export function findDeclaredSecrets(entry: Entry, { secrets, env, headers, args, target }: ServerConfig): string[] {
  const given: Named[] = [...Object.entries({ ...env, ...headers }), ...variablesOf(entry).map(({ named }) => named)];
  const texts = [target, ...args, ...given.map(([, value]) => value)];
  const flags = args.flatMap((flag, index): Named[] =>
    /^--[\w-]+$/.test(flag) ? [[flag, args[index + 1] ?? '']] : [],
  );
  const inside = texts.flatMap((text) =>
    Array.from(text.matchAll(NAME_AND_VALUE), ([, name = '', value = '']): Named => [name, value]),
  );
  const passwords = texts.flatMap((text) => Array.from(text.matchAll(URL_PASSWORD), ([, password = '']) => password));
  const ordinary = given.filter(isOrdinaryKey).map(([, value]) => value);
  const named = [...given, ...flags.filter(([, value]) => !value.startsWith('-')), ...inside].filter(isNamedSecret);
  return [
    ...secrets.filter((secret) => !ordinary.includes(secret)),
    ...named.map(([, value]) => withoutAuthScheme(value)),
    // Alone, a password such as postgres is a common word.
    ...passwords.filter((password) => !/^[a-z]{1,11}$/.test(password)),
  ];
}

/** The declared ones, and those that may also say where calls go, or that only look like credentials. */
export function findSecrets(entry: Entry, config: ServerConfig): string[] {
  const { env, headers, transport, target } = config;
  const variables = variablesOf(entry);
  const given: Named[] = [...Object.entries({ ...env, ...headers }), ...variables.map(({ named }) => named)];
  const url = transport === 'stdio' ? undefined : new URL(target);
  const urlParts = url ? [...url.pathname.split('/'), ...url.searchParams.values()] : [];
  return [
    ...findDeclaredSecrets(entry, config),
    ...given.flatMap(([name, value]) => (SECRET_ADDRESS_NAMES.test(name) ? value : [])),
    ...variables.flatMap(({ place, named: [, value] }) => (place.startsWith('its header') ? value : [])),
    ...[...given.map(([, value]) => value), ...urlParts].filter(looksRandom),
  ];
}
