/** The kanji, its kana, and the patterns that must come before and after it, which keep its other readings out. */
type KanaWord = [kanji: string, kana: string, before?: string, after?: string];

/** A verb's plain form, ない or の, and so neither 同様 nor 行為. */
const AFTER_MODIFIER = '(?<=[うくぐすつぶむるたの]|ない)';

const KANA_WORDS: KanaWord[] = [
  // Auxiliaries. As verbs of their own (水を下さい, 賞を頂く) they keep their kanji.
  ['下さい', 'ください', '(?<!を)'],
  ['頂', 'いただ', '(?<=[てで])', '(?:きま(?:す|した?)|きたい|い[たて]|けれ?ば|[きくけ])'],
  ['欲しい', 'ほしい', '(?<=て)'],
  ['致し', 'いたし', '(?<=お願い|失礼)', 'ま(?:す|した)'],
  ['かも知れ', 'かもしれ', '', '(?:ない|ません)'],
  // These endings leave the nouns alone: 出来事, 出来が良い, 上出来.
  ['出来', 'でき', '(?<![上不])', '(?:ま(?:す|せん|した?)|な(?:い|かった|く|ければ)|れば|そう|[るたてず])'],
  // Nouns that only carry grammar.
  ['様', 'よう', AFTER_MODIFIER, '[にな]'],
  ['為', 'ため', AFTER_MODIFIER, '(?=[にの、])'],
  // Conjunctions.
  ['更に', 'さらに', '(?<![変今尚殊])'],
  ['但し', 'ただし', '', '(?!書)'],
  ['又は', 'または', '(?<![勝猪つ])'],
  ['或いは', 'あるいは'],
  ['且つ', 'かつ'],
  // Adverbs whose kanji are hard to read, or stand only for the sound.
  ['予め', 'あらかじめ', '(?<!猶)'],
  ['殆ど', 'ほとんど'],
  ['暫く', 'しばらく'],
  ['敢えて', 'あえて'],
  ['宜しく', 'よろしく'],
  ['勿論', 'もちろん'],
  ['沢山', 'たくさん', '(?<![一-鿿])'],
  ['丁度', 'ちょうど'],
  ['折角', 'せっかく', '(?<![屈回])'],
];

export const KANA_FIXES = KANA_WORDS.map(([kanji, kana, before = '', after = '']) => ({
  pattern: new RegExp(before + kanji + after, 'g'),
  fix: (word: string): string => word.replace(kanji, kana),
}));
