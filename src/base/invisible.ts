// Emoji and variant kanji are spelled with joiners and selectors. They are matched first, so that only
// the invisible characters outside them are captured. Tag characters count everywhere: they can spell text.
const EMOJI_PART = String.raw`\p{Extended_Pictographic}[\uFE0E\uFE0F\p{Emoji_Modifier}]?`;
const SPELLED_WITH_INVISIBLES = [
  String.raw`${EMOJI_PART}(?:\u200D${EMOJI_PART}){0,4}`,
  String.raw`[#*0-9]\uFE0F\u20E3`,
  String.raw`\p{Script=Han}[\uFE00-\uFE02\u{E0100}-\u{E011F}]`,
].join('|');
const INVISIBLE = String.raw`(?![\t\n\r])[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029\uFFF9-\uFFFB]`;
const PATTERN = new RegExp(`${SPELLED_WITH_INVISIBLES}|(${INVISIBLE})`, 'gu');

export interface Invisible {
  character: string;
  index: number;
}

/** ASCII, kana, kanji and full-width forms. Most texts have nothing else, and this tells so much sooner. */
const NOT_PLAIN = /[^\t\n\r -~\u3000-\u30FF\u4E00-\u9FFF\uFF01-\uFF9F]/;

export function* findInvisibles(text: string): Generator<Invisible> {
  if (!NOT_PLAIN.test(text)) return;
  for (const match of text.matchAll(PATTERN)) {
    if (match[1]) yield { character: match[1], index: match.index };
  }
}

export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Spells out control characters and direction overrides, so that a terminal or a page shows them and obeys none. */
export function revealInvisibles(text: string): string {
  return text.replace(PATTERN, (match, invisible?: string) => (invisible ? `<${codePointName(invisible)}>` : match));
}

const TERMINAL_CONTROLS = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu;

/** For prose on a terminal: spells out only what it would obey, and leaves the joiners that some scripts need. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(TERMINAL_CONTROLS, (control) => `<${codePointName(control)}>`);
}

/** JSON of the same value, with every invisible character as an escape. */
export function visibleJson(value: unknown, indent?: number): string {
  const toEscapes = (text: string): string =>
    text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return JSON.stringify(value, null, indent).replace(PATTERN, (match, invisible?: string) =>
    invisible ? toEscapes(invisible) : match,
  );
}
