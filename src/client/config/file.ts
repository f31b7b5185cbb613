import { readFileSync, statSync } from 'node:fs';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { codePointName } from '../../base/invisible.ts';
import { quote } from '../../base/text.ts';
import { Failure } from '../failures/failure.ts';
import { isObject, type JsonObject } from '../json.ts';
import { lineInToml } from './toml-lines.ts';

const MAX_MB = 20;

export type KeyPath = (string | number)[];

export interface ConfigFile {
  path: string;
  text: string;
  data: JsonObject;
  /** `file:line` of a key, or of its nearest parent that exists. */
  locate(keys: KeyPath): string;
}

export function valueAt(data: unknown, keys: KeyPath): unknown {
  return keys.reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), data);
}

export function readText(path: string): string {
  let bytes: Buffer;
  try {
    const stats = statSync(path);
    if (stats.size > MAX_MB * 2 ** 20) throw new Error(`it is over the limit of ${MAX_MB} MB`);
    // A cloned repository can hold a symbolic link to an endless device, such as /dev/zero.
    if (!stats.isFile()) throw new Error('it is not a regular file');
    bytes = readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Failure(
      'config',
      `Cannot read ${path}: ${code === 'ENOENT' ? 'it does not exist' : message}.`,
      'Check the path.',
    );
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Failure('config', `${path} is not UTF-8.`, 'Save it again as UTF-8.');
  }
}

export function isToml(path: string): boolean {
  return /\.toml$/i.test(path);
}

export function readConfigFile(path: string): ConfigFile {
  const text = readText(path);
  try {
    return { path, text, ...(isToml(path) ? readToml : readJson)(path, text) };
  } catch (error) {
    // The parsers recurse, and a folder's file is read before anyone approves it.
    if (error instanceof RangeError)
      throw new Failure('config', `${path} is nested too deep.`, 'Fix it, or remove it.');
    throw error;
  }
}

const SYNTAX_FIXES: Record<string, string> = {
  InvalidEscapeCharacter: 'Write each backslash twice, or use / in paths.',
  InvalidUnicode: 'Write each backslash twice, or use / in paths.',
  InvalidSymbol:
    'Put names and strings in straight double quotes, and use only ASCII spaces and punctuation between them.',
  CommaExpected: 'Add a comma after the value before this one.',
  EndOfFileExpected: 'The whole file must be one object in { }.',
};

function readJson(path: string, text: string): Pick<ConfigFile, 'data' | 'locate'> {
  const at = (offset: number): string => `${path}:${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const code = printParseErrorCode(error.error);
    const found = text.slice(error.offset, error.offset + error.length);
    const nonAscii = code === 'InvalidSymbol' ? /[^ -~]/u.exec(found)?.[0] : undefined;
    // A string is not quoted back, since it may be a secret.
    const place = nonAscii
      ? ` ${quote(nonAscii)} (${codePointName(nonAscii)})`
      : found
        ? ''
        : ' at the end of the file';
    const cause = code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
    throw new Failure('config', `${at(error.offset)}: ${cause}${place}.`, SYNTAX_FIXES[code] ?? 'Fix the JSON there.');
  }
  if (!tree) return { data: {}, locate: () => at(0) };
  if (tree.type !== 'object')
    throw new Failure('config', `${at(0)}: not a JSON object.`, 'Start with { "mcpServers": {.');
  const repeated = findRepeatedKey(tree);
  if (repeated) {
    throw new Failure(
      'config',
      `${at(repeated.offset)}: ${quote(repeated.value)} is given twice.`,
      'Remove or rename one.',
    );
  }
  const locate = (keys: KeyPath): string => {
    const node = findNodeAtLocation(tree, [...keys]);
    return node ? at(node.offset) : locate(keys.slice(0, -1));
  };
  return { data: getNodeValue(tree), locate };
}

/** The parser would silently keep the second, while a person who reads the file may notice only the first. */
function findRepeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<string>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    // People use "//" keys as comments.
    if (key && key.value !== '//' && seen.has(key.value)) return key;
    seen.add(key?.value);
    const inner = findRepeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

function readToml(path: string, text: string): Pick<ConfigFile, 'data' | 'locate'> {
  let data: unknown;
  try {
    data = parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new Failure('config', `${path}:${error.line}: ${cause}.`, 'Fix the TOML there.');
  }
  return { data: isObject(data) ? data : {}, locate: (keys) => `${path}:${lineInToml(text, keys)}` };
}
