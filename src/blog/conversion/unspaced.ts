/** A character of Japanese or Chinese. Where a line wraps between two of them, no space belongs. */
export const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\u3000-\u303F\uFF00-\uFFEF]/u;
