import { expect, test } from 'vitest';
import { checkStyle } from '../../../src/blog/style/check.ts';

const content = (body) => ({ title: '', summary: '', body });
const check = (body, terms = '', before = undefined) =>
  checkStyle({ rules: '', terms, checksJapanese: true }, before && content(before), content(body));
const found = async (body, terms) =>
  (await check(body, terms)).items.map(({ lines, text, suggestion }) => `${lines} ${text}>${suggestion}`);

test.each([
  ['見て下さい。水を下さい。', ['1 下さい>ください']],
  ['出来る。出来ない。出来事と上出来。', ['1 出来る>できる', '1 出来ない>できない']],
  ['そして更に。変更に。', ['1 更に>さらに']],
  ['Ｗｅｂで３つ', ['1 Ｗｅｂ>Web', '1 ３>3']],
  ['ａｂｃとｉＰｈｏｎｅ', ['1 ａｂｃ>abc', '1 ｉＰｈｏｎｅ>iPhone']],
  ['見て頂きます。お願い致します。', ['1 頂きます>いただきます', '1 致します>いたします']],
  ['この様に、動く為の', ['1 様に>ように', '1 為>ため']],
  ['動かす人の為に、予め', ['1 為>ため', '1 予め>あらかじめ']],
  ['同様に一致します。賞を頂く行為に、屈折角と但し書きと今更に', []],
  ['ﾊﾟｽとｶﾞｲﾄﾞです', ['1 ﾊﾟｽ>パス', '1 ｶﾞｲﾄﾞ>ガイド']],
  ['値（ﾊﾟｽ）です', ['1 ﾊﾟｽ>パス']],
  ['顔です(^^）(･∀･)（´・ω・｀)(ﾟДﾟ)ﾉ（^^;', []],
  ['見え\u200Bない\u0008字', ['1 \u200B>', '1 \u0008>']],
  ['前置き。\n\n彼は「閉じない。', ['3 「>undefined']],
  ['一文目。\n二文目（済）。三文目の終わりに（', ['2 （>undefined']],
  ['「一文目。二文目\nです」と (0, 1] の27"画面', []],
  ['バイナリとバイナリー', ['1 バイナリ>undefined']],
  ['カラのカラーとカラー', []],
  ['サーバ―とサ－バーとユ―ザ―', ['1 サーバ―>サーバー', '1 サ－バー>サーバー', '1 ユ―ザ―>ユーザー']],
  ['スケジューラーとスケジューラーとスケジューラ―', ['1 スケジューラ―>スケジューラー']],
  ['サーバ－クライアントとタイプ－Aとテスト――その後', []],
  ['ハ\u309Aスです', ['1 ハ\u309A>パ']],
  ['本をを読む、、と。そうか。。。', ['1 をを>を', '1 、、>、']],
  ['木曜 (晴れ）です', ['1 (晴れ）>（晴れ）']],
  ['メモリとメモリとメモリー', ['1 メモリー>メモリ']],
  ['プラットフォームから子供が取り出す', []],
  ['> 引用は出来る。。\n\n[出来る人](/a)の話\n\n> [!TIP]\n> 出来る', ['6 出来る>できる']],
  [`${'This article is in English. '.repeat(5)}It quotes 出来ます。。 and ｱｲｳ.`, []],
])('the Japanese checks on %j', async (body, expected) => {
  expect(await found(body)).toEqual(expected);
});

test('only prose is checked, and lines count as they are stored', async () => {
  const body = [
    '<!-- note ｱ',
    'more -->',
    '```note',
    'note ｱ',
    '```',
    '`note ｱ` と $note$ と https://example.com/note と [リンク](/note) です。',
    '',
    ':::note',
    'ここは note です。',
    ':::',
  ].join('\r\n');
  expect(await found(body, 'note → メモ')).toEqual(['9 note>メモ']);
});

test.each([
  ['hosts and accounts', 'github.com, a.github, @github, .github/workflows'],
  ['paths and packages', '/usr/bin/python と python-dotenv と [7shi/python](https://example.com/7shi/python)'],
  ['code in HTML tags', '<code>python</code>\n\n<pre>\ngithub\n</pre>'],
])('%s draw no finding', async (_, names) => {
  const body = `github. python\n\n${names}`;
  expect(await found(body, '→ GitHub\n→ Python')).toEqual(['1 github>GitHub', '1 python>Python']);
});

test('of two expressions that undo each other, the higher one wins', async () => {
  const terms = '/(サーバ|ユーザ)(?!ー)/ → $1ー\n/(サーバ|ユーザ)ー/ → $1';
  expect(await found('サーバとユーザー', terms)).toEqual(['1 サーバ>サーバー']);
});

test('an expression that matches everywhere is cut short, and says so', async () => {
  const { total, gaps, items } = await check(`${'あ'.repeat(5000)}い`, '/あ/ → ア\nい → イ');
  expect({ total, gaps }).toEqual({ total: 1001, gaps: [{ key: 'style.too_many_places', args: {} }] });
  expect(items.map(({ text }) => text)).toEqual(['あ', 'い']);
});

test('an expression may take in a line break or code beside its word', async () => {
  expect(await found('あ\n他の例と`a`他の例', '/([^其])他の/ → $1ほかの')).toEqual(['2 他の>ほかの']);
});

test('the terms overrule the Japanese checks', async () => {
  expect(await found('サーバーとサーバーとサーバ', 'サーバー → サーバ')).toEqual(['1 サーバー>サーバ']);
  expect(await found('サーバーとサーバ', 'サーバー → サーバ')).toEqual(['1 サーバー>サーバ']);
  expect(await found('出来ます', '/でき(ます|る)/ → 出来$1')).toEqual([]);
});

test('a line that only moved is not changed, and a second copy is', async () => {
  const { items, changedTotal, total } = await check('新しい行\nｱです\nｱです', '', 'ｱです');
  expect(items).toMatchObject([
    { lines: [3], isChanged: true },
    { lines: [2], isChanged: false },
  ]);
  expect({ changedTotal, total }).toEqual({ changedTotal: 1, total: 2 });
});

test('an expression that would never end is skipped and named, and the others are still checked', async () => {
  const { items, gaps } = await check(`${'a'.repeat(60)} b c`, '/(a+)+z/ → z\n/b/ → B\nc → C');
  expect(items.map(({ text }) => text)).toEqual(['b', 'c']);
  expect(gaps).toEqual([{ key: 'style.slow_term', args: { term: '"/(a+)+z/"' } }]);
});
