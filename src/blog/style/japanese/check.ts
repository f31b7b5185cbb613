import type { Hit } from '../hit.ts';
import { MASK } from '../mask.ts';
import { findSlips } from './slips.ts';

const TIME_ALLOWED_MS = 1500;
/** Of its letters. Japanese that is thick with English names still has about half. */
const MIN_JAPANESE_SHARE = 0.15;
/** A face such as (^^） or (ﾟ∀ﾟ) mixes widths on purpose. */
const FACE =
  /[(（](?=[^)）]{0,8}[\^´｀∀ωДд▽ﾟ_])(?![^)）]{0,8}(?:[a-z]{2}|[ﾊ-ﾎ]ﾟ))[^()（）ぁ-ヺ一-鿿\n]{1,10}[)）]?[ﾉｼ]{0,2}/gi;

/** An English article that quotes a little Japanese is not. Kanji alone may be Chinese. */
export function isJapanese(text: string): boolean {
  const japanese = text.replace(/[^ぁ-ー一-鿿ｦ-ﾟ]+/g, '').length;
  const latin = text.replace(/[^a-z]+/gi, '').length;
  return /[ぁ-ヺｦ-ﾟ]/.test(text) && japanese >= (japanese + latin) * MIN_JAPANESE_SHARE;
}

export async function checkJapanese(prose: string): Promise<{ hits: Hit[]; isComplete: boolean }> {
  const text = prose.replace(FACE, (face) => MASK.repeat(face.length));
  // Only now, so that a blog in English never loads it.
  const { lint } = await import('./textlint.ts');
  const { hits, isComplete } = await lint(text, performance.now() + TIME_ALLOWED_MS);
  const isProse = ({ start, end }: Hit): boolean => !text.slice(start, end).includes(MASK);
  return { hits: hits.concat(findSlips(text)).filter(isProse), isComplete };
}
