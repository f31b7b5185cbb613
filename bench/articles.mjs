// Seeded Japanese articles of 12 KB.

/** In every article, in one in a hundred, and in the first twenty. */
export const WORDS = { common: 'トークン', occasional: '冪等性', rare: 'quokka' };

const NOUNS =
  '認証 設計 運用 監視 障害 性能 索引 検索 配信 移行 権限 暗号 証明書 依存 設定 サーバー キャッシュ ログ テスト API SQLite TypeScript'.split(
    ' ',
  );
const ENDINGS = [
  'を見直しました。',
  'が遅くなります。',
  'を先に確かめます。',
  'について考えます。',
  'は必要ありません。',
];

export function article(number) {
  let state = number;
  const pick = (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
  // Random kanji too, so that each article has as many distinct character pairs as real prose.
  const kanji = () => String.fromCharCode(0x4e00 + pick(Array.from(Array(40).keys())) * 50 + (state % 47));
  const sentence = () => `${pick(NOUNS)}の${kanji()}${kanji()}と${pick(NOUNS)}${pick(ENDINGS)}`;
  let body = `${WORDS.common} ${number % 100 ? '' : WORDS.occasional} ${number > 20 ? '' : WORDS.rare} 版0\n\n\`\`\`ts\nconst id: number = ${number};\n\`\`\`\n`;
  while (Buffer.byteLength(body) < 11_300)
    body += `\n## ${pick(NOUNS)}\n\n${Array.from({ length: 16 }, sentence).join('')}\n`;
  return { title: `${pick(NOUNS)}と${pick(NOUNS)} ${number}`, slug: `a${number}`, topics: [pick(NOUNS)], body };
}
