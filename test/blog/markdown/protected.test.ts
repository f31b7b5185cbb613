import { describe, expect, test } from 'vitest';
import { findProtected } from '../../../src/blog/markdown/protected.ts';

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
