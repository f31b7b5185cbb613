import { describe, expect, test } from 'vitest';
import { isPartOfName } from '../../../src/blog/markdown/locating/names-in-prose.ts';
import { findProtected } from '../../../src/blog/markdown/locating/protected.ts';
import { findPlainLines } from '../../../src/blog/review/batches/plain-lines.ts';

/** The body with each protected range between « and », after the first letter of its kind. */
function marked(body: string): string {
  let [result, done] = ['', 0];
  for (const { start, end, kind } of findProtected(body)) {
    result += `${body.slice(done, start)}«${kind[0]}${body.slice(start, end)}»`;
    done = end;
  }
  return result + body.slice(done);
}

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('with %s', (_, lineEnd) => {
  test.each([
    ['a fence', '前\n\n«c```js:サーバ.js\nサーバ\n```»\n\n後'],
    ['indented code', '前\n\n«c    サーバ»\n\n後'],
    ['a continued item, which is no code', '«m-» 前\n\n    後 «c`a`»'],
    ['inline code and formulas', '«c`` a ` b ``» と «c$x$» と $5 と ` だけ'],
    ['code that crosses a quoted line', '«m>» 前 «c`a\n»«m>» «cb`» 後'],
    ['text after a formula', '«c$$\na\n$$ »後'],
    ['a link', '«m[»文 «c`x`»«m](»«u/サーバ»«m "»題«m")»'],
    ['a sized image in a link', '«m[![»代 «c`q`»«m](»«ua.png»«m =20x)](»«u/b»«m)»'],
    ['addresses', '«uhttps://a.test/x»です «ua@b.test» «u<https://c.test>» «uwww.d.test»。'],
    ['hosts', '«upic.twitter.com/Dvb2» と«ugithub.com»で «u//a.test/x?q=vim#top» «uvim.org».'],
    ['files and accounts', '«utaglist.vim»と«uREADME.github.md»、«u.vimrc» «u@github» «uサーバ構成.png» «uindex.js»'],
    ['paths', 'は«u/usr/bin/python»で «u.github/workflows» «u~/vim» «umisc/vim» «ua/python_play» «uvim-jp/issues»'],
    ['a file with escapes', '«uvim»«m&#x5f;»«ua»«m\\»«u_b.c»'],
    ['a Windows path', 'C:«u\\vim\\python» と'],
    ['a path in a tag', '<img src="«u/images/github.png»">'],
    ['a repository as a link', '«m[»«u7shi/python»«m](»«uhttps://a.test/7shi/python»«m)»'],
    ['a host between signs', '«m_»«ua.test»«m_»\n\n«m|»«uhttps://a.test/»«m|»サーバ«m|»\n«m|-|-|»'],
    ['words with dots', 'Node.js vue.js ASP.NET e.g. v1.2 Python3.x No.1 ...and on github. Then github.Next'],
    ['words with slashes', 'and/or Vim/Neovim vim/gvim C/C++/python サーバ/client React/Vue.js 2020/01/02 A / B'],
    ['a Japanese path', '«uhttps://a.test/wiki/サーバの歴史» を見る «uhttps://a.test/?q=サーバ»を見る。'],
    ['a Japanese path as a link', '«m[»«uhttps://a.test/サーバ»«m](»«uhttps://a.test/サーバ»«m)»'],
    ['a sentence after an address', '«uhttps://a.test/»のサーバ と «uhttps://a.test/x»サーバ と'],
    ['code in HTML', '«c<pre>a</pre>» b «c<code class="x">c</code>» «c`<code>`» d </code> <pre> e'],
    ['a link whose text is its address', '«m[»«uhttps://a.test»«m](»«uhttps://a.test»«m)»'],
    ['references', '«m[»文«m][名]» «m[名]» [無]\n\n«m[名]:» «u/サーバ»'],
    ['a card', '«m@[card](»«uhttps://a.test»«m)»'],
    ['a box', '«m:::tip» tip «c`c`»\n本文\n«m:::»'],
    ['a plain title', '«m:::details» `題`\n本文\n«m:::»'],
    ['an alert', '«m>» «m[!TIP]»\n«m>» TIP'],
    ['a heading', '«m##» id «m{#id}»'],
    ['footnotes', '文«m[^注]» «m^[»注 «c`z`»«m]»\n\n«m[^注]:» 注 «c`c`»'],
    ['small signs', '«m-» «m[x]» x «m**»強«m**» a_b_c «m&amp;» «m\\»* «m:tada:» :none: «m<br>» 1 * 2'],
    ['a table', '«m|»a«m|»b«m\\»|«c`c`»«m|»\n«m|-|-|»\n«m|»a«m|»a«m|»'],
    ['comments', 'あ«m<!--» メモ «c`c`» ` «m-->»い «c`d`»\n\n«m[//]: # (»メモ«m)»'],
    ['a byte order mark', '\uFEFF«m#» 題 «c`a`»'],
  ])('%s', (_name, written) => {
    const expected = written.replaceAll('\n', lineEnd);
    expect(marked(expected.replace(/«.|»/g, ''))).toBe(expected);
  });
});

test.each([
  ['python', 'python-dotenv', true],
  ['vim', 'macvim-kaoriya', true],
  ['python', String.raw`if\_python`, true],
  ['python', 'if&#x5f;python', true],
  ['js', 'Node.js', true],
  ['Node', 'Node.js', true],
  ['node.js', 'node.jsで', false],
  ['e-mail', 'an e-mail.', false],
  ['Vim', 'Vim-like', false],
  ['vim', 'vim/neovim', false],
  ['python', 'python3.x', false],
  ['github', 'on github. Then', false],
  ['github', 'on _github_ now', false],
  ['サーバ', 'web-サーバ-x', false],
])('%s in %s is part of a name: %s', (word, text, expected) => {
  expect(isPartOfName(text, text.indexOf(word), text.indexOf(word) + word.length)).toBe(expected);
});

test('a review groups a word beside a name, and never one inside it', () => {
  const lines = (word: string): string => `on ${word}.\n\n${word}.com\n\n/usr/${word}\n\n${word} の github.com`;
  expect(findPlainLines('body', lines('github'), lines('GitHub')).map(({ index }) => index)).toEqual([0, 6]);
});
