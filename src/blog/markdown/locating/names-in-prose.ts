// Addresses, paths and file names in running text, whose spelling is not the writer's to choose.
import type { Range } from '../ranges.ts';

const URL_CHARACTER = String.raw`[!#-&*-;=?-Z\\^_a-z|~]`;
const WITH_SCHEME = String.raw`(?<![a-z])[a-z]{2,20}://${URL_CHARACTER}*[\w/=#]`;
const EMAIL = String.raw`(?<![\w.+-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}`;
const JAPANESE_FILE = String.raw`(?<![ァ-ー一-龠])[ァ-ー一-龠]{1,64}\.(?:png|jpe?g|gif|svg|pdf|md|txt|csv|zip|(?:doc|xls|ppt)x?)\b`;
/** Letters and what joins them. `isName` decides whether that is more than prose. */
const JOINED = String.raw`(?<![\w./\\~@-])[\w./\\~@-]+`;
const CERTAIN = new RegExp([WITH_SCHEME, EMAIL, JAPANESE_FILE].join('|'), 'gi');
const UNCERTAIN = new RegExp(JOINED, 'g');
const QUERY = new RegExp(String.raw`[?#]${URL_CHARACTER}{0,2000}[\w/=]`, 'iy');

/** A sentence goes on with hiragana, so a path has them only if something else shows where it ends. */
const JAPANESE_PATH = new RegExp(
  String.raw`(?<=[/=#_])(?=[^\p{ASCII}\p{sc=Hiragana}])` +
    String.raw`(?:[\p{L}\d・/=#&?%_.-]{1,200}(?![^\s\])>"])|(?:(?!\p{sc=Hiragana})[\p{L}\d・/=#&?%_-]){1,200})`,
  'uy',
);

/** Written like a file or a host, and yet words: Node.js, ASP.NET, e.g. and Python3.x. */
const DOTTED_WORD = /^(?:(?!index\.|main\.)[a-z\d]+\.js|(?:asp|vb|ado)?\.net|socket\.io|(?:[a-z]\.)+[a-z]|.*\d\.x)$/i;
const HAS_EXTENSION = /(?:^|[\w-])\.[a-z][a-z\d_-]*$/;
const USUAL_FOLDER =
  /^(?:\.\.?|~|usr|etc|var|opt|tmp|home|bin|src|lib|docs?|misc|dist|pkg|cmd|runtime|autoload|plugin|Users)$/;

const ESCAPED_UNDERSCORE = /(?<!\\)\\_|&#x5f;|&#95;/gi;
const NAME_REACH = 40;
const BESIDE_LOWER_CASE = { before: /[a-z\d][._-][a-z\d]*$/i, after: /^[a-z\d]*(?:[_-][a-zA-Z]|\.(?!x\b)[a-z])/ };
const BESIDE_CAPITALS = { before: /[a-z\d]_[a-z\d]*$/i, after: /^[a-z\d]*(?:_[a-zA-Z]|\.(?!x\b)[a-z])/ };

function isFileOrHost(part: string): boolean {
  return HAS_EXTENSION.test(part) && !DOTTED_WORD.test(part);
}

/** A slash also stands between alternatives, as in and/or and Vim/Neovim, so a path needs some other sign. */
function isPath(name: string, before: string, after: string): boolean {
  const parts = name.split('/');
  if (USUAL_FOLDER.test(parts[0] || (parts[1] ?? ''))) return true;
  if (parts.some((part) => isFileOrHost(part) || part.includes('_'))) return true;
  if (/^[^A-Z]*$/.test(name) && /[a-z]-[a-z]/.test(name)) return true;
  if (/^\/+[a-z]/.test(name)) return parts.length > 2 || /^[\s"'=([「（]?$/.test(before);
  // A repository as a link's text.
  return /^\]\([^\s)]*/.exec(after)?.[0].toLowerCase().includes(`/${name.toLowerCase()}`) ?? false;
}

function isName(name: string, text: string, start: number): boolean {
  if (!/[a-z]/i.test(name)) return false;
  if (/^@\w/.test(name)) return true;
  const before = text.charAt(start - 1);
  // Markdown's escapes are not a Windows path's separators.
  const plain = name.replace(/\\(?=[.~-])/g, '');
  if (plain.includes('\\')) return before === ':' || /\w\\+\w/.test(plain);
  if (!plain.includes('/')) return isFileOrHost(plain);
  return isPath(plain, before, text.slice(start + name.length, start + name.length + 300));
}

function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}

/** They may overlap, and are in no order. */
export function* addressesIn(text: string): Generator<Range> {
  for (const { 0: address, index } of text.matchAll(CERTAIN))
    yield { start: index, end: endOf(JAPANESE_PATH, text, index + address.length) };
  let done = 0;
  const joined = text.replace(ESCAPED_UNDERSCORE, ({ length }) => '_'.repeat(length));
  for (const { 0: run, index } of joined.matchAll(UNCERTAIN)) {
    // Without dashes or an ellipsis before it, or a sentence's full stop after it.
    const [, lead = '', name = ''] = /^(\.{3,}|-*)(.*[\w/]|)/.exec(run) ?? [];
    const start = index + lead.length;
    if (start < done || !isName(name, text, start)) continue;
    done = endOf(JAPANESE_PATH, text, endOf(QUERY, text, start + name.length));
    yield { start, end: done };
  }
}

/**
 * Whether a word is a piece of a longer name, as python is of python-dotenv and js of Node.js. Such a name is prose as
 * a whole, since node.js and e-mail are words to correct, so this depends on what is looked for.
 */
export function isPartOfName(text: string, start: number, end: number): boolean {
  const word = text.slice(start, end);
  const before = text.slice(Math.max(0, start - NAME_REACH), start).replace(ESCAPED_UNDERSCORE, '_');
  const after = text.slice(end, end + NAME_REACH).replace(ESCAPED_UNDERSCORE, '_');
  // With a capital it is a word in a compound, as in Vim-like, or begins a sentence.
  const pieces = /[A-Z]/.test(word) ? BESIDE_CAPITALS : BESIDE_LOWER_CASE;
  return (/^\w/.test(word) && pieces.before.test(before)) || (/\w$/.test(word) && pieces.after.test(after));
}
