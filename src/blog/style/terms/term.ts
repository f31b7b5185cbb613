/** One line of the team's list. */
export interface Term {
  /** A word, or a regular expression. With neither, any other case or width of `right` is wrong. */
  wrong: string | RegExp | undefined;
  /** After a regular expression, `$1` stands for its first group. */
  right: string;
  /** A match in which this group is not empty is no finding. */
  unlessGroup?: number;
  note?: string;
}

/** With the flags that prh gives every pattern. */
export function termPattern(source: string, flags = ''): RegExp {
  const [unsupported] = /[sv]/.exec(flags) ?? [];
  if (unsupported) throw new SyntaxError(`Unsupported flag ${unsupported}`);
  return new RegExp(source, flags.includes('i') ? 'gimu' : 'gmu');
}

export function literalSource(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

const FULL_WIDTH_OFFSET = 0xfee0;

/** Matches the text with its ASCII letters and digits in either case and either width. */
export function anySpellingSource(text: string): string {
  return literalSource(text).replace(/[a-z\d]/gi, (character) => {
    const narrow = [...new Set([character.toUpperCase(), character.toLowerCase()])];
    const wide = narrow.map((form) => String.fromCharCode(form.charCodeAt(0) + FULL_WIDTH_OFFSET));
    return `[${[...narrow, ...wide].join('')}]`;
  });
}

export function patternOf({ wrong, right }: Term): RegExp {
  if (wrong instanceof RegExp) return wrong;
  return termPattern(wrong === undefined ? anySpellingSource(right) : literalSource(wrong));
}
