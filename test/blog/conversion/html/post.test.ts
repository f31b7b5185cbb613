import { describe, expect, test } from 'vitest';
import { convertHtmlPost } from '../../../../src/blog/conversion/html/post.ts';

const convert = (body, markup) => convertHtmlPost(body, { language: 'html', ...markup });
const converts = (markup, cases) =>
  test.each(cases)('%s', (_name, body, text) => expect(convert(body, markup)).toEqual({ text, losses: [] }));

describe('WordPress', () => {
  const image = (id, caption = '') => ({ id, url: `/${id}.png`, alt: `Alt ${id}`, caption });
  const wordPress = {
    named: [image('1', 'One'), image('2')],
    attached: [image('3'), image('4')],
    footnotes: [['n1', 'A <b>note</b>']],
    blocks: [['7', '<!-- wp:paragraph --><p>Reused</p><!-- /wp:paragraph -->']],
  };
  const classic = { generator: 'WordPress', breaksLines: true, wordPress: { ...wordPress, footnotes: [] } };

  converts(classic, [
    ['paragraphs and breaks', 'a\r\nb<br />\nc\n\n<!--more-->\n\nd<!--nextpage-->e', 'a\nb\nc\n\nd\n\ne'],
    [
      'line feeds between tags',
      '<ul>\n<li>a</li>\n<li>b</li>\n</ul>\n<pre>c\n\n\nd</pre>',
      '- a\n- b\n\n```\nc\n\n\nd\n```',
    ],
    [
      'a caption',
      '[caption id="a" width="9"]<a href="/b"><img src="/a" /></a> A cat[/caption]',
      '[![](/a)](/b)\n*A cat*',
    ],
    ['an early caption', '[caption caption="A cat"]<img src="/a">[/caption]', '![](/a)\n*A cat*'],
    ['a gallery by ids', '[gallery ids="2,1"]', '![Alt 2](/2.png)\n\n![Alt 1](/1.png)\n*One*'],
    ['a gallery of its own images', '[gallery exclude="3"]', '![Alt 4](/4.png)'],
    ['a link to an attachment page', '<a href="/p/a/" rel="attachment wp-att-1"><img src="/a"></a>', '![](/a)'],
    [
      'raw code',
      '[sourcecode language="c"]\n#include <a.h>\n\n[b x=1] &copy\n[/sourcecode]',
      '```c\n#include <a.h>\n\n[b x=1] &copy\n```',
    ],
    ['escaped code', '[php]a &lt; b &amp;&amp; c[/php]', '```php\na < b && c\n```'],
    ["WP-Syntax's code", '<pre lang="java">List<String> a;</pre>', '```java\nList<String> a;\n```'],
    ["Crayon's code", '<pre class="lang:sh decode:true" title="a.sh">a &gt; b</pre>', '```sh:a.sh\na > b\n```'],
    ['shortcodes in code', '<code>[gallery]</code>', '`[gallery]`'],
    ['text in brackets', 'a[i] [sic]', 'a\\[i\\] \\[sic\\]'],
    [
      'embeds',
      '[embed]https://example.com/a[/embed][video mp4="https://example.com/b.mp4"][/video][youtube abc]',
      'https://example.com/a\n\nhttps://example.com/b.mp4\n\nhttps://www.youtube.com/watch?v=abc',
    ],
    ['a note in place', 'a[efn_note]b[/efn_note] c', 'a[^1] c\n\n[^1]: b'],
    ['formulas', 'So $latex a_1&s=2$ and [latex]b<c[/latex], for $5 or $6', 'So $a_1$ and $b<c$, for \\$5 or \\$6'],
  ]);

  converts({ ...classic, breaksLines: false }, [
    ['a reused block', '<!-- wp:block {"ref":7} /-->', 'Reused'],
    [
      'a hidden block',
      '<!-- wp:group {"metadata":{"blockVisibility":false}} --><!-- wp:html -->a<!-- /wp:html -->b<!-- /wp:group -->c',
      'c',
    ],
    [
      'a gallery block',
      '<ul class="wp-block-gallery"><li><figure><img src="/a"><figcaption>A</figcaption></figure></li><li><img src="/b"></li></ul>',
      '![](/a)\n*A*\n\n![](/b)',
    ],
  ]);

  converts({ generator: 'WordPress', wordPress }, [
    [
      'footnotes from the meta',
      '<p>a<sup data-fn="n1"><a href="#n1">1</a></sup></p><!-- wp:footnotes /-->',
      'a[^1]\n\n[^1]: A **note**',
    ],
  ]);

  test.each([
    ['an unknown shortcode', 'a [form id="1"]', 'a', '[form id="1"]'],
    ['one with content', '[box]a [b-c x=1][/box]', 'a', '[box]'],
    ['content for members', 'a[members_only]secret[/members_only]', 'a', '[members_only]'],
    ['a gallery without its images', '[gallery ids="9"]', '', '[gallery ids="9"]'],
    ['a block that the server filled', '<!-- wp:latest-posts /-->', '', '<!-- wp:latest-posts '],
  ])('%s is a loss', (_name, body, text, sample) => {
    const converted = convert(body, classic);
    expect(converted.text).toBe(text);
    expect(converted.losses.map((loss) => loss.sample)).toContain(sample);
  });
});

describe('Hatena Blog', () => {
  const keyword = (text) => `<a class="keyword" href="https://d.hatena.ne.jp/keyword/x">${text}</a>`;
  converts({ generator: 'Hatena Blog', breaksLines: false }, [
    ['keyword links', `<p>${keyword('Git')}Hubと\n猫</p>`, 'GitHubと猫'],
    [
      'code',
      '<pre class="code lang-go" data-lang="go" data-unlink><span class="synType">a</span>\n</pre>',
      '```go\na\n```',
    ],
    ['a table of contents', '<ul class="table-of-contents"><li><a href="#a">a</a></li></ul><h3 id="a">a</h3>', '### a'],
    [
      'a card',
      '<p><iframe src="https://example.com/embed/1"></iframe><cite class="hatena-citation"><a href="https://example.com/entry/1">example.com</a></cite></p>',
      'https://example.com/entry/1',
    ],
    [
      'a photo',
      '<figure class="figure-image" title="猫"><span><img src="/a.png" alt="f:id:me:2020p:plain" title="f:id:me:2020p:plain"></span><figcaption>猫</figcaption></figure>',
      '![](/a.png)\n*猫*',
    ],
    [
      'footnotes',
      '<p>a<a href="#f-1" name="fn-1" title="b">*1</a>(c)</p><div class="footnote"><p class="footnote"><a href="#fn-1" name="f-1" class="footnote-number">*1</a><span class="footnote-delimiter">:</span><span class="footnote-text">b</span></p></div>',
      'a[^1]\\(c)\n\n[^1]: b',
    ],
    [
      "its Markdown's footnotes",
      '<p>a<sup id="fnref:x"><a href="#fn:x">1</a></sup></p><div class="footnotes"><hr><ol><li id="fn:x"><p>b<a href="#fnref:x" rev="footnote">&#8617;</a></p></li></ol></div>',
      'a[^1]\n\n[^1]: b',
    ],
    ['a picture of a formula', '<img src="https://chart.apis.google.com/chart?cht=tx&chl=a%2Bb">', '$a+b$'],
    ['TeX notation', `<p>[tex:a_[1\\] ${keyword('b')}]</p>`, '$a_[1] b$'],
    ['MathJax', '<p>\\(x\\) と $y^2$<br>$$<br>a = b<br>$$</p>', '$x$ と $y^2$\n\n$$\na = b\n$$'],
  ]);
});
