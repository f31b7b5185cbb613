import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../src/base/message.ts';
import { readPrhFiles } from '../../../src/blog/style/prh/files.ts';
import { readTerms, writeTerm } from '../../../src/blog/style/terms/lines.ts';
import { applyTerms } from '../../../src/blog/style/terms/matching.ts';

const fixed = (list, text) => applyTerms(readTerms(list), text);

describe('a typed list', () => {
  test.each([
    ['an arrow', 'サーバ→サーバー'],
    ['an ASCII arrow', 'サーバ -> サーバー'],
    ['a thick arrow', 'サーバ => サーバー'],
    ['a tab', 'サーバ\tサーバー\t\t'],
    ['tabs beside an arrow', 'サーバ\t→\tサーバー'],
    ['full-width spaces', '　サーバ　→　サーバー　'],
    ['a full-width space alone', 'サーバ　サーバー'],
    ['a BOM, a comment and CRLF', '\uFEFF# 長音\r\n\r\nサーバ → サーバー\r\n'],
    ['a bullet', '- サーバ → サーバー'],
    ['quotes', '"サーバ" → "サーバー"'],
  ])('is read with %s', (_, list) => {
    expect(readTerms(list)).toEqual([{ wrong: 'サーバ', right: 'サーバー' }]);
  });

  test.each([
    ['a → b\n\nサーバ サーバー', 'Line 3, "サーバ サーバー", is not a pair'],
    ['a →', 'Line 1, "a →", is not a pair'],
    ['a → b c → d', 'has two arrows'],
    ['a → a', 'could never find anything'],
    ['→ サーバー', 'could never find anything'],
    ['/(a/ → b', 'not a valid regular expression (Unterminated group)'],
  ])('%j is refused', (list, reason) => {
    expect(() => readTerms(list)).toThrow(reason);
  });

  test.each([
    'C♯ → C# # 記号に注意',
    '"a → b" → ""',
    '/a->b\\/(c)?/i unless $1 → " x"',
    '"/usr/" → "# x"',
    '→ Node.js',
  ])('writes %s as it reads it', (line) => expect(readTerms(line).map(writeTerm)).toEqual([line]));
});

test.each([
  ['サーバ → サーバー', 'サーバとサーバーとサーバント', 'サーバーとサーバーとサーバント'],
  ['サーバ → サーバー', 'Webサーバ、ウェブサーバ、サーバサイド', 'Webサーバー、ウェブサーバー、サーバーサイド'],
  ['ユーザ → ユーザー', 'ユーザビリティ', 'ユーザビリティ'],
  ['ログ → 記録', 'ブログとプログラムのログ', 'ブログとプログラムの記録'],
  ['サーバー → サーバ', 'サーバーとサーバ', 'サーバとサーバ'],
  ['問合 → 問合せ', '問合せと問合', '問合せと問合せ'],
  ['java → Java', 'javascript, java8, javaで', 'javascript, java8, Javaで'],
  ['Vue → Vue.js', 'Vue.js and Vue', 'Vue.js and Vue.js'],
  ['→ GitHub', 'github、ＧｉｔＨｕｂ、GitHub、githubber', 'GitHub、GitHub、GitHub、githubber'],
  ['→ GitHub', 'github.com, a.github, @github, github. Yes', 'github.com, a.github, @github, GitHub. Yes'],
  ['c++ → C++', 'c++ and cc', 'C++ and cc'],
  ['dollar → $1', 'a dollar', 'a $1'],
  ['/(\\d+)ヶ月/ → $1か月', '12ヶ月', '12か月'],
  ['/x*/ → y', 'axb', 'ayb'],
  ['web → Web\nweb site → website', 'web site', 'website'],
])('%j turns %s into %s', (list, text, expected) => {
  expect(fixed(list, text)).toBe(expected);
});

describe('prh files', () => {
  function read(files) {
    const { lines, leftOut } = readPrhFiles(
      Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
    );
    return { list: lines.join('\n'), leftOut: leftOut.map(inEnglish) };
  }

  test.each([
    ['a string', 'jQuery', 'ＪＱＵＥＲＹ', 'jQuery'],
    ['expected alone', '{ expected: Cookie }', 'cookie', 'Cookie'],
    ['a number', '{ expected: 1.0, pattern: v1 }', 'v1', '1.0'],
    ['patterns', '{ expected: 例, patterns: [れい, レイ] }', 'れいとレイ', '例と例'],
    ['flags', '{ expected: Go, pattern: /golang/i }', 'GoLang', 'Go'],
    ['groups through a list', '{ expected: $1$2!, pattern: [/(a)x/, /(b)y/] }', 'ax by', 'a! b!'],
    ['wordBoundary', '{ expected: js, options: { wordBoundary: true } }', 'JS altJS', 'js altJS'],
    ['no wordBoundary', '{ expected: js, options: { wordBoundary: false } }', 'altJS', 'altjs'],
    ['a spec within a word', '{ expected: js, specs: [{ from: altJS, to: altjs }] }', 'xJS', 'xjs'],
    [
      'regexpMustEmpty',
      '{ expected: さらに, pattern: /(変)?更に/, regexpMustEmpty: $1 }',
      '更に変更に',
      'さらに変更に',
    ],
    ['a removal', '{ expected: "", pattern: 基本的に }', '基本的に動く', '動く'],
  ])('with %s give what prh gives', (_, rule, text, expected) => {
    const { list, leftOut } = read({ 'prh.yml': `\uFEFFversion: 1\r\nrules:\r\n  - ${rule}\r\n` });
    expect(leftOut).toEqual([]);
    expect(fixed(list, text)).toBe(expected);
  });

  test('import each other, with own rules and ignored ones left out', () => {
    const shared =
      'imports: ../prh.yml\nrules: [{expected: A, pattern: x}, {expected: B, pattern: y}, {expected: C, pattern: /z/}, {expected: D, pattern: w, prh: Why}]';
    const own =
      'imports: [{path: ./lib/shared.yml, ignoreRules: [{expected: B}, /z/gmu]}]\nrules: [{expected: A, pattern: v}]';
    expect(read({ 'prh.yml': own, 'shared.yml': shared })).toEqual({ list: 'v → A\nw → D # Why', leftOut: [] });
  });

  test('name all that is not taken', () => {
    const file = `
      imports: [other.yml]
      targets: [{ file: /md/ }]
      rules:
        - { expected: a, pattern: /(/ }
        - { expected: b, patern: c }
        - { pattern: d }
        - { expected: e, pattern: f, specs: [{ from: f, to: g }] }
        - { expected: h, pattern: /(x+)+y/, specs: [{ from: ${'x'.repeat(60)}, to: h }] }
        - { expected: i, pattern: j }`;
    expect(read({ 'prh.yml': file })).toEqual({
      list: 'j → i',
      leftOut: [
        'its targets are not used',
        'imports "other.yml", which was not among the files',
        'rule 1, "a": Its regular expression is not valid',
        'rule 2, "b": Its key "patern"',
        'rule 3, "": Its key "expected"',
        'rule 4, "e": It fails its own spec: "f" should become "g", and becomes "e"',
        'rule 5, "h": Its specs took too long',
      ].map((part) => expect.stringContaining(part)),
    });
  });

  test.each([
    ['rules: [', 'is not valid YAML'],
    ['name: CI', 'is not a prh file'],
    ['', 'is not a prh file'],
    [[0x83, 0x54], 'is not in UTF-8'],
  ])('such as %j are refused', (content, reason) => {
    expect(() => read({ 'prh.yml': content })).toThrow(reason);
  });
});
