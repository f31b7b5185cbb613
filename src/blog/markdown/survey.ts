import type { Token } from 'markdown-it';
import { randomHex } from '../../base/secrets.ts';
import { separateComments } from './comments.ts';
import { createDialect } from './dialect.ts';
import { attribute, normalized } from './parser.ts';
import { HTML } from './warnings.ts';

const dialect = createDialect();

const BEFORE_ADDRESS = String.raw`(?<=\]\([ \t]{0,9}|^[ >]{0,9}\[(?!\^)[^\]\n]{1,200}\]:[ \t]{0,9})(?![a-z][a-z\d+.-]{0,30}:|//|#|<>|<https?:)`;
// The second form is no Markdown, but editors write file names with spaces, and Jekyll sites put Liquid in front.
const ADDRESS = String.raw`<[^<>\n]{1,1000}>|\{\{[^{}\n]{1,300}\}\}[^\s()]{0,700}|[^\s"()][^\n"()]{0,300}\.(?:png|jpe?g|gif|webp|avif|svg)(?=\))|(?:[^\s()]|\([^\s()]{0,100}\)){1,1000}`;
const SHORTCODE = String.raw`\{\{[^\n]{0,300}?\}\}|\{%[^\n]{0,300}?%\}|\{\{[<%]|\{/\*|!?\[\[[^[\]\n]{1,300}\]\](?![(\[:])|%%|^::[a-z]+[{[]|^import [^\n]{1,200} from ['"]`;
const COMPONENT = /^<[A-Z]\w*(?:\s+\w+=|\s*\/>|>$)/;
const PATTERN = new RegExp(
  String.raw`${BEFORE_ADDRESS}(?<address>${ADDRESS})|${SHORTCODE}|<[a-z]\w{0,30}(?:\s[^<>]{0,2000})?/?>`,
  'gim',
);

export interface Place {
  /** An address within the site, of an image or a link; or markup of another generator, which shows as text. */
  kind: 'image' | 'link' | 'markup';
  text: string;
  start: number;
  line: number;
}

/** Finds places in the body as it is written. Tokens keep no positions, so each candidate is numbered and looked for. */
export function survey(body: string): Place[] {
  const nonce = randomHex(6);
  const candidates: Omit<Place, 'kind'>[] = [];
  let line = 1;
  const marked = body.replace(PATTERN, (text, address: string | undefined, start: number) => {
    const isTag = !address && text.startsWith('<');
    const isComponent = COMPONENT.test(text) && !/\w/.test(body[start - 1] ?? '');
    if (isTag && !HTML.test(text) && !isComponent) return text;
    line += body.slice(candidates.at(-1)?.start ?? 0, start).match(/\r\n?|\n/g)?.length ?? 0;
    const mark = `${nonce}${candidates.push({ text, start, line }) - 1}`;
    return address ? `${mark}a` : `${mark}m${text}`;
  });
  if (!candidates.length) return [];

  const kinds = new Map<number, Place['kind']>();
  const note = (text: string, kind: Place['kind']): void => {
    for (const [, index] of text.matchAll(new RegExp(`${nonce}(\\d+)${kind === 'markup' ? 'm' : 'a'}`, 'g'))) {
      if (kinds.get(Number(index)) !== 'image') kinds.set(Number(index), kind);
    }
  };
  const visit = (token: Token): void => {
    if (token.type === 'image') note(attribute(token, 'src'), 'image');
    if (token.type === 'link_open') note(attribute(token, 'href'), 'link');
    if (token.type === 'text') note(token.content, 'markup');
    token.children?.forEach(visit);
  };
  dialect.parse(separateComments(normalized(marked)).text, {}).forEach(visit);
  return candidates.flatMap((candidate, index) => {
    const kind = kinds.get(index);
    return kind ? { ...candidate, kind } : [];
  });
}
