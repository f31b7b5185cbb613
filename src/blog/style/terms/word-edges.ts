import { isPartOfName } from '../../markdown/locating/names-in-prose.ts';

const LATIN = /[\p{Script=Latin}\d_０-９]/u;
const KATAKANA = /[ァ-ヺー]/;
const STARTS_NO_WORD = /[ーンァィゥェォッャュョヮ]/;
/** More katakana than this beside a match say nothing about its edge. */
const CONTEXT = 16;
const ENDS_IN_WHOLE_WORD = /[ァ-ヺー]{3}$/;

let segmenter: Intl.Segmenter | undefined;

/** By ICU's dictionary, which Node has: it divides サーバ|サイド, and not サーバ|ント. */
function dividesKatakana(text: string, at: number): boolean {
  if (STARTS_NO_WORD.test(text.charAt(at))) return false;
  const before = /[ァ-ヺー]*$/.exec(text.slice(Math.max(0, at - CONTEXT), at))?.[0] ?? '';
  const after = /^[ァ-ヺー]*/.exec(text.slice(at, at + CONTEXT))?.[0] ?? '';
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  return segmenter.segment(before + after).containing(before.length)?.index === before.length;
}

function isWordEdge(text: string, at: number): boolean {
  const around = [text.charAt(at - 1), text.charAt(at)];
  if (around.every((character) => LATIN.test(character))) return false;
  return !around.every((character) => KATAKANA.test(character)) || dividesKatakana(text, at);
}

/** Whether the text from `start` to `end` is more than a piece of a Latin or katakana word. */
export function isWholeWord(text: string, start: number, end: number): boolean {
  if (isPartOfName(text, start, end)) return false;
  // The dictionary leaves some compounds undivided, such as ウェブサーバ.
  const endsCompound =
    /^[ァ-ヺー]{3}/.test(text.slice(start, end)) && ENDS_IN_WHOLE_WORD.test(text.slice(Math.max(0, start - 3), start));
  return (endsCompound || isWordEdge(text, start)) && isWordEdge(text, end);
}
