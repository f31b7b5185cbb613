import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../src/base/message.ts';
import { readPrhFiles } from '../../../src/blog/style/prh/files.ts';
import { readTerms, writeTerm } from '../../../src/blog/style/terms/lines.ts';
import { applyTerms } from '../../../src/blog/style/terms/matching.ts';
import { refuseContradictions, withPrhTerms } from '../../../src/blog/style/terms/merging.ts';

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
    ['corner brackets', '「サーバ」→「サーバー」'],
    ['backticks', '`サーバ` → `サーバー`'],
    ['curly quotes', '“サーバ” → “サーバー”'],
    ['a cross and a circle', '×サーバ → ○サーバー'],
    ['labels', '誤：サーバ　正：サーバー'],
    ['a number', '1. サーバ → サーバー'],
    ['a full-width number', '１．サーバ → サーバー'],
    ['a circled number', '①「サーバ」→「サーバー」'],
    ['bars', '| サーバ → サーバー |'],
    ['a Markdown table', '| 誤 | 正 |\n|---|:-:|\n| サーバ | サーバー |'],
    ["a spreadsheet's header", '誤\t正\t備考\n\t\t\nサーバ\tサーバー\t'],
    ['an English header', 'Wrong\tRight\nサーバ\tサーバー'],
    ['an indent', '\tサーバ → サーバー'],
    ['comments without a space', '#ユーザ → ユーザー\n## 見出し\n＃製品名\nサーバ → サーバー'],
  ])('is read with %s', (_, list) => {
    expect(readTerms(list)).toEqual([{ wrong: 'サーバ', right: 'サーバー' }]);
  });

  test.each([
    'サーバ → サーバー #長音',
    'サーバ → サーバー#長音',
    'サーバ → サーバー＃長音',
    'サーバ → サーバー　＃　長音',
    'サーバ → サーバー ※長音',
    'サーバ → サーバー // 長音',
    'サーバ　サーバー　長音',
    '「サーバ」→「サーバー」＃長音',
    '| サーバ | サーバー | 長音 |',
    '"誤"\t"正"\t"備考"\n"サーバ"\t"サーバー"\t"長音"',
  ])('has a note in %j', (list) => {
    expect(readTerms(list)).toEqual([{ wrong: 'サーバ', right: 'サーバー', note: '長音' }]);
  });

  test.each([
    ['\tGitHub\t大文字', { wrong: undefined, right: 'GitHub', note: '大文字' }],
    ['a\tb\t旧→新', { wrong: 'a', right: 'b', note: '旧→新' }],
    ['シーシャープ → C＃言語', { wrong: 'シーシャープ', right: 'C＃言語' }],
    ['issue 1 → issue #1', { wrong: 'issue 1', right: 'issue #1' }],
    ['1,000 → 1000', { wrong: '1,000', right: '1000' }],
    ['1.0 → 1.1', { wrong: '1.0', right: '1.1' }],
    ['- → ー', { wrong: '-', right: 'ー' }],
    ['(株) → （株）', { wrong: '(株)', right: '（株）' }],
    ['k8s → 「Kubernetes（K8s）」', { wrong: 'k8s', right: 'Kubernetes（K8s）' }],
  ])('keeps the meaning of %j', (list, term) => expect(readTerms(list)).toEqual([term]));

  test('reads back any term that it writes', () => {
    const unit = fc.constantFrom(...'aあ誤正1. 　\t,、/|#＃※×○「」"`\\()-→・');
    const word = fc.string({ unit, minLength: 1, maxLength: 5 });
    const property = fc.property(word, word, fc.constantFrom(undefined, 'a → b |'), (wrong, right, note) => {
      fc.pre(wrong !== right);
      expect(readTerms(writeTerm({ wrong, right, note }))).toEqual([{ wrong, right, note }]);
    });
    fc.assert(property, { numRuns: 3000, seed: 1 });
  });

  test.each([
    ['サーバ、サーヴァ → サーバー', 'several wrong forms'],
    ['javascript, Javascript → JavaScript', 'several wrong forms'],
    ['「サーバ」「サーヴァ」→「サーバー」', 'several wrong forms'],
    ['サーバ → サーバー（長音を付ける）', 'may end in a note'],
    ['サーバ → サーバー 長音を付ける', 'may end in a note'],
    ['サーバ → 「サーバー」とする', 'may end in a note'],
    ['×サーバ → サーバー', 'starts with a mark or a number'],
    ['1\tサーバ\tサーバー', 'starts with a mark or a number'],
    ['正\t誤\nサーバー\tサーバ', 'Line 1, "正\\t誤", has its columns in another order'],
    ['備考\t正\t誤', 'has its columns in another order'],
    ['正\t備考', 'has its columns in another order'],
    ['\tユーザー\t長音', 'could never find anything'],
    ['サーバ\t\t長音', 'is not a pair'],
    ['/a.b/s → c', 'Unsupported flag s'],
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
  ['サーバ → サーバー', 'サーバ―とサーバ－クライアント', 'サーバーとサーバー－クライアント'],
  ['c++ → C++', 'c++ and cc', 'C++ and cc'],
  ['dollar → $1', 'a dollar', 'a $1'],
  ['/(\\d+)ヶ月/ → $1か月', '12ヶ月', '12か月'],
  ['/x*/ → y', 'axb', 'ayb'],
  ['web → Web\nweb site → website', 'web site', 'website'],
])('%j turns %s into %s', (list, text, expected) => {
  expect(fixed(list, text)).toBe(expected);
});

describe('terms that contradict each other', () => {
  test.each([
    ['a circle', 'サーバ → サーバー\nサーバー → サーバ'],
    ['an expression', 'サーバ → サーバー\n/(サーバ|ユーザ)ー/ → $1'],
    ['a part of a right form', 'ウェブサーバ → Webサーバ\nサーバ → サーバー'],
    ['two right forms', 'さーば → サーバ\nさーば → サーバー'],
    ['two cases', '→ GitHub\n→ Github'],
  ])('are refused: %s', (_, list) => expect(() => refuseContradictions(list, '')).toThrow(/^Line 1, .* line 2, /));

  test.each([
    ['the same right form', 'ギットハブ → GitHub\n→ GitHub\nサーバ → サーバー\nさーば → サーバー', ''],
    ['an address', '→ GitHub\ngithub.co → github.com', ''],
    ['two that were saved before', 'a → b\nb → c\nd → e', 'a → b\nnot a pair\nb → c'],
  ])('do not include %s', (_, list, saved) => expect(() => refuseContradictions(list, saved)).not.toThrow());

  test('are left out of a prh file, which may still correct in two steps', () => {
    const lines = ['/サーバー/ → サーバ', 'さーば → サーバ', 'a → b', 'b → a', 'c → d', 'd → e'];
    const { terms, report } = withPrhTerms('サーバ → サーバー', { lines, leftOut: [] });
    expect(terms).toBe('サーバ → サーバー\na → b\nc → d\nd → e');
    expect(report.leftOut.map(inEnglish).sort()).toEqual([
      '"/サーバー/ → サーバ" contradicts "サーバ → サーバー", which is in the list.',
      '"b → a" contradicts "a → b", which is in the list.',
      '"さーば → サーバ" contradicts "サーバ → サーバー", which is in the list.',
    ]);
  });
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

  test('take the flag u, for which prh would look for the slashes', () => {
    const { list } = read({ 'prh.yml': 'rules: [{ expected: メール, pattern: /(?<!電子)メイル/u }]' });
    expect(fixed(list, 'メイルと電子メイル')).toBe('メールと電子メイル');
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
        - { expected: i, pattern: j }
        - { expected: k, pattern: l, specs: [{ from: l }] }
        - { expected: m, pattern: /n/s }`;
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
        'rule 7, "k": Its key "specs[0].to"',
        'rule 8, "m": Its regular expression is not valid (Unsupported flag s)',
      ].map((part) => expect.stringContaining(part)),
    });
  });

  test.each([
    ['rules: [', 'is not valid YAML'],
    ['rules: []\nrules: []', 'it gives "rules" twice at line 2'],
    ['name: CI', 'is not a prh file'],
    ['', 'is not a prh file'],
    [[0x83, 0x54], 'is not in UTF-8'],
  ])('such as %j are refused', (content, reason) => {
    expect(() => read({ 'prh.yml': content })).toThrow(reason);
  });
});
