// A key that Ringi does not know may be a misspelt restriction, or one from a newer app.
import { fold } from '../../../base/text.ts';
import { isObject, type JsonObject } from '../../json.ts';
import { CURSOR_AUTH_SCHEMA, ENTRY_SCHEMA, OAUTH_SCHEMA, TOOL_TABLE_SCHEMA } from '../entry-schema.ts';

/** Other apps' keys that change nothing here, and are not worth a warning. */
const IGNORED_KEYS = /^(description|name|title|icon|version|gallery|dev|source|required|\/\/|_.*|\$.*)$/;
const TUNING_KEYS = ['alwaysLoad', 'startup_readiness', 'supports_parallel_tool_calls', 'tool_input_schema_max_bytes'];

const RESTRICTING_WORDS = [
  /^(is)?(disabl|enabl|(in)?active$)|(dis|en)abled$/,
  /allow|deny|denied|block|forbid|exclud|includ|restrict|filter|(white|black)list/,
  /tool|scope|sandbox|readonly|permission|polic|approval|confirm|alwaysask/,
];
const HARMLESS_WORDS = /^(autoapprove|alwaysallow)|timeout/;
const SHORT_RESTRICTIONS = [
  'disabled',
  'enabled',
  'tools',
  'scopes',
  'sandbox',
  'sandboxEnabled',
  'allowed',
  'excluded',
];

/** Without what spellings of one key differ in: case, width, and the marks between words. */
export function lettersOf(key: string): string {
  return fold(key).replace(/[\s_.-]/g, '');
}

/** Whether they are the same but for one letter that is missing, added, wrong, or swapped with the next. */
export function isMisspellingOf(known: string, key: string): boolean {
  const [meant, typed] = [lettersOf(known), lettersOf(key)];
  let at = 0;
  while (at < meant.length && meant[at] === typed[at]) at++;
  const restsAgree = (inMeant: number, inTyped: number): boolean =>
    meant.slice(at + inMeant) === typed.slice(at + inTyped);
  const isSwapped = meant[at] === typed[at + 1] && meant[at + 1] === typed[at] && restsAgree(2, 2);
  return restsAgree(1, 0) || restsAgree(0, 1) || restsAgree(1, 1) || isSwapped;
}

export function isIgnoredKey(key: string): boolean {
  return IGNORED_KEYS.test(key) || TUNING_KEYS.includes(key);
}

export function looksRestricting(key: string): boolean {
  const letters = lettersOf(key);
  if (isIgnoredKey(key) || HARMLESS_WORDS.test(letters)) return false;
  return (
    RESTRICTING_WORDS.some((words) => words.test(letters)) ||
    SHORT_RESTRICTIONS.some((known) => isMisspellingOf(known, key))
  );
}

/** A switch whose meaning is plain, in the position that restricts nothing. */
export function isOpenSwitch(key: string, value: unknown): boolean {
  const switches = value ? /^(is)?(active|enabled?)$/ : /^(is)?(inactive|disabled?|readonly|sandboxed)$/;
  return typeof value === 'boolean' && switches.test(lettersOf(key));
}

/** The path of each key in an entry, or in one of its tables, that Ringi does not read. */
export function unknownKeysOf(written: JsonObject): string[][] {
  const within = (path: string[], table: unknown, { shape }: { shape: object }): string[][] =>
    Object.keys(isObject(table) ? table : {})
      .filter((key) => !Object.hasOwn(shape, key) && !isIgnoredKey(key))
      .map((key) => [...path, key]);
  const toolTables = Object.entries(isObject(written.tools) ? written.tools : {});
  return [
    ...within([], written, ENTRY_SCHEMA),
    ...within(['oauth'], written.oauth, OAUTH_SCHEMA),
    ...within(['auth'], written.auth, CURSOR_AUTH_SCHEMA),
    ...toolTables.flatMap(([tool, table]) => within(['tools', tool], table, TOOL_TABLE_SCHEMA)),
  ];
}
