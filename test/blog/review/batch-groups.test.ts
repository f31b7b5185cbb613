import { expect, test } from 'vitest';
import { compareTexts } from '../../../src/base/difference.ts';
import { CONTENT_FIELDS, EMPTY_CONTENT, fieldText } from '../../../src/blog/articles/content.ts';
import { groupChanges } from '../../../src/blog/review/batches/grouping.ts';
import { compareWording } from '../../../src/blog/review/batches/jobs.ts';
import { MAX_GROUPS, nameOf } from '../../../src/blog/review/batches/word-groups.ts';

/** Each pair is an old and a new body, or the fields of both. */
function review(pairs, title) {
  const contentOf = (given) => ({ ...EMPTY_CONTENT, ...(typeof given === 'string' ? { body: given } : given) });
  const texts = pairs.map((pair) => {
    const [before, after] = pair.slice(0, 2).map(contentOf);
    return { articleId: pair[2], before, after, plainLines: compareWording(before, after, []).plainLines };
  });
  const { words, topics, withGroups } = groupChanges(texts, title);
  const blocksOf = (text, field, unfolded) =>
    compareTexts(fieldText(withGroups.get(text), field), fieldText(text.after, field), unfolded, Date.now() + 60_000);
  const textOf = ({ pieces }) => pieces.map(({ text }) => text).join('');
  const shown = (text, kind) =>
    CONTENT_FIELDS.flatMap((field) => blocksOf(text, field).filter((block) => block.kind === kind))
      .map(textOf)
      .join('\n');
  return {
    texts,
    words,
    topics,
    blocksOf,
    textOf,
    shown,
    names: words.map((group) => `${nameOf(group).from} → ${nameOf(group).to} ×${group.places.length}`),
    whole: texts.map((text) => shown(text, 'added').trim()),
  };
}

const replaced = (from, to, ...bodies) => bodies.map((body) => [body, body.replaceAll(from, to)]);

test.each([
  ['サーバ', 'サーバー', ['サーバを立てる。', 'Webサーバのサーバ名', 'メールサーバとサーバサイド'], 5],
  ['ユーザー', 'ユーザ', ['ユーザーが使う', '管理ユーザー名'], 2],
  ['Github', 'GitHub', ['We use Github.', 'Githubで公開'], 2],
  ['下さい', 'ください', ['確認して下さい。', 'ご覧下さい'], 2],
  ['ホワイトリスト', '許可リスト', ['ホワイトリストに足す', 'IPのホワイトリスト'], 2],
  ['Amazon Web Services', 'AWS', ['We use Amazon Web Services to host.', '基盤はAmazon Web Servicesです'], 2],
  ['Cloud Platform', 'Cloud', ['On Cloud Platform today', '基盤はCloud Platformです'], 2],
  ['スパコン', 'スーパーコンピュータ', ['今のスパコンは速い。', 'ベクトルスパコンとスパコンサイト'], 3],
  ['とりあえず', 'ひとまず', ['そこで、とりあえず試す', '「とりあえず」で始める'], 2],
  ['パッチ', '修正パッチ', ['このパッチを当てる', '新しいパッチです', 'パッチがある'], 3],
  ['，', '、', ['まず，試す', 'そして，直す'], 2],
])('%s → %s is one group, named by whole words', (from, to, bodies, count) => {
  const { names, whole } = review(replaced(from, to, ...bodies));
  expect(names).toEqual([`${from} → ${to} ×${count}`]);
  expect(whole.join('')).toBe('');
});

test.each([
  ['another word with the same ending', 'サーバ', 'サーバー', 'ユーザです', 'ユーザーです'],
  ['a word that had its mark already', 'サーバ', 'サーバー', 'サーバーです', 'サーバーーです'],
  ['another word that starts alike', 'サーバ', 'サーバー', 'サーバントです', 'サーバーントです'],
  ['a kanji that looks like the mark', 'サーバ', 'サーバー', 'サーバとサーバ', 'サーバ一とサーバ一'],
  ['a kanji within another word', '事', 'こと', '仕事です', '仕ことです'],
  ['letters within another word', 'cat', 'dog', 'We concatenate.', 'We condogenate.'],
  ['inline code', 'cat', 'dog', '`cat` or `cat`', '`dog` or `dog`'],
  ['a code block', 'cat', 'dog', '```\ncat\ncat\n```', '```\ndog\ndog\n```'],
  ['an address', 'cat', 'dog', '[a](/cat) https://x.example/cat', '[a](/dog) https://x.example/dog'],
  [
    'the name of a link',
    'cat',
    'dog',
    'a cat\n\n[a][cat]\n\n[cat]: /a\n[dog]: /b',
    'a cat\n\n[a][dog]\n\n[cat]: /a\n[dog]: /b',
  ],
  ['a second change on the line', 'cat', 'dog', 'The cat is safe.', 'The dog is unsafe.'],
])('%s stays out of the group', (_, from, to, before, after) => {
  const { names, whole } = review([
    ...replaced(from, to, `その ${from}、その ${from}`, `この ${from}。`),
    [before, after],
  ]);
  expect(names).toEqual([`${from} → ${to} ×3`]);
  const lines = after.split('\n').filter((line) => !before.split('\n').includes(line));
  expect(whole).toEqual(['', '', lines.join('\n')]);
});

test.each([
  ['a long one', 'a', 'b'.repeat(31)],
  ['an invisible character', 'pay', 'p\u200Bay'],
  ['a letter that is invisible', 'pay', 'p\u3164ay'],
  ['a letter that poses as another', 'pay', 'p\u0430y'],
  ['new markup', 'pay', '**pay**'],
  ['a new address', 'pay', 'https://x.example'],
  ['a new line', 'pay', 'pay\nnow'],
])('%s is never grouped, however often it is made', (_, from, to) => {
  const { names, whole } = review(replaced(from, to, `I ${from} it`, `I ${from} it`));
  expect(names).toEqual([]);
  expect(whole).not.toContain('');
});

test('one change to an article’s live and scheduled texts is no group', () => {
  const once = ['It is safe.', 'It is unsafe.'];
  expect(
    review([
      [...once, 1],
      [...once, 1],
    ]).names,
  ).toEqual([]);
  expect(
    review([
      [...once, 1],
      [...once, 2],
    ]).names,
  ).toEqual(['safe → unsafe ×2']);
});

test('a number or a missing word is grouped only with the same neighbours', () => {
  expect(review(replaced('3', '5', 'wait 3 days', 'pay 3 dollars')).names).toEqual([]);
  expect(review(replaced('not ', '', 'do not run', 'is not safe')).names).toEqual([]);
  expect(review(replaced('3', '5', 'so wait 3 days', 'wait 3 days')).names).toEqual(['wait 3 days → wait 5 days ×2']);
});

test('a change that makes untouched lines read differently keeps its whole text out of the groups', () => {
  const { names, whole } = review([...replaced('cat', 'dog', 'cat', 'cat'), ['a\n\nb\n\ncat', '```\n\nb\n\n```\ndog']]);
  expect(names).toEqual(['cat → dog ×2']);
  expect(whole[2]).toContain('dog');
});

test('past a few groups, the rarer changes are shown whole', () => {
  const pairs = [...'abcdefghijklmno'].flatMap((letter) => replaced(letter, `${letter}x`, letter, letter));
  const { names, whole } = review([...pairs, ...replaced('z', 'zz', 'z', 'z', 'z')]);
  expect(names).toHaveLength(MAX_GROUPS);
  expect(names[0]).toBe('z → zz ×3');
  expect(whole.filter(Boolean)).toHaveLength(pairs.length - 2 * (MAX_GROUPS - 1));
});

test('a topic’s new name is one group with its merges, and any other change of topics is shown whole', () => {
  const pairsOf = (...rows) => rows.map((row) => row.split(' to ').map((names) => ({ topics: names.split(' ') })));
  const named = ({ topics }) => topics.map(({ from, to, texts }) => [from, to, texts.length]);
  const mixed = review(
    pairsOf('golang to Go', 'golang x Go to Go x', 'x golang to x Go', 'golang to Go ad', 'x golang to Go x'),
  );
  expect(named(mixed)).toEqual([['golang', 'Go', 3]]);
  expect(mixed.whole).toEqual(['', '', '', 'Go, ad', 'Go, x']);
  const two = review(
    pairsOf('golang k8s to Go Kube', 'k8s x golang to Kube x Go', 'golang to Go', 'golang k8s to Go ad'),
  );
  expect(named(two)).toEqual([
    ['golang', 'Go', 3],
    ['k8s', 'Kube', 2],
  ]);
  expect(two.whole).toEqual(['', '', '', 'Go, ad']);
  const merges = pairsOf('Go golang to Go', 'x Go golang to x Go');
  expect(named(review(merges, 'golang → Go'))).toEqual([['golang', 'Go', 2]]);
  expect(named(review(merges))).toEqual([['golang', undefined, 2]]);
});

const PIECES =
  `サーバ|Webサーバ|サーバ名|メールサーバ|サーバー|ユーザ|を使う|して下さい|。|、| the |Github| is not | 12 |😀|𠮷|\`サーバ\`|**サーバ**|[サーバ](/サーバ)| https://x.example/Github |\n|\n\n|\n\n## |\n- |\n\n\`\`\`\nサーバ\n\`\`\`\n\n`.split(
    '|',
  );
const RENAMES = [
  ['サーバ', 'サーバー'],
  ['Github', 'GitHub'],
  ['下さい', 'ください'],
  [' not ', ' '],
  ['12', '13'],
  ['𠮷', '吉'],
  ['ユーザ', 'ユースケーザ'],
  ['サーバ', '主サーバ'],
];
const ODD = ['Ж', '怪', 'odd', '\nodd\n', ' [odd](https://odd.example) ', '\u202E', 'ヰ', '9'];

test.each([1, 2, 3, 4])('the page rebuilds the new texts exactly, and shows an odd change whole (seed %i)', (seed) => {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  const text = (length, pieces = PIECES) => Array.from({ length }, () => pick(pieces)).join('');
  let placeCount = 0;

  for (let round = 0; round < 60; round++) {
    const renames = [pick(RENAMES), pick(RENAMES)];
    const rename = (old) => renames.reduce((result, [from, to]) => result.replaceAll(from, to), old);
    const pairs = Array.from({ length: 2 + below(5) }, () => {
      const before = { title: text(2, PIECES.slice(0, 8)), body: text(5 + below(40)) };
      return [before, { title: rename(before.title), body: rename(before.body) }];
    });
    const [victim, odd] = [below(pairs.length), pick(ODD)];
    pairs[victim][1].body = [...pairs[victim][1].body].toSpliced(below(pairs[victim][1].body.length), 0, odd).join('');
    const { texts, words, blocksOf, textOf, shown } = review(pairs);

    const revealed = odd.trim().replace('\u202E', '<U+202E>');
    expect(shown(texts[victim], 'added'), `round ${round}`).toContain(revealed);
    for (const { from, to, places } of words) {
      expect(places.length).toBeGreaterThan(1);
      for (const place of places) expect(place.from.replace(from, to), `round ${round}`).toBe(place.to);
      placeCount += places.length;
    }
    for (const own of texts) {
      for (const field of ['title', 'body']) {
        const lines = own.before[field].split('\n');
        const places = words.flatMap((group) => group.places).filter((p) => p.text === own && p.line.field === field);
        for (const { line, at, from, to } of places.sort((a, b) => b.at - a.at)) {
          expect(lines[line.index].slice(at, at + from.length)).toBe(from);
          lines[line.index] = lines[line.index].slice(0, at) + to + lines[line.index].slice(at + from.length);
        }
        // Only added lines are taken from the page. All the others come from the old text.
        const old = lines.join('\n').split(/(?<=\n)/);
        const rebuilt = blocksOf(own, field).flatMap((block) => {
          if (block.kind === 'added') return textOf(block).replace('<U+202E>', '\u202E');
          const taken = old.splice(0, block.lines ?? textOf(block).split(/(?<=\n)/).length);
          return block.kind === 'removed' ? [] : taken;
        });
        expect([...rebuilt, ...old].join(''), `round ${round}`).toBe(own.after[field]);
      }
    }
  }
  expect(placeCount).toBeGreaterThan(200);
});
