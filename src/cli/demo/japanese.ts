import type { DemoContents } from './contents.ts';

const INTRODUCTION = `このブログの記事は AI アプリが下書きします。ただし、AI が自分で記事を公開することはできません。できるのは、公開を依頼するところまでです。

\`\`\`mermaid
flowchart LR
  A[AI が依頼] --> B[編集者が承認] --> C[オーナーが承認] --> D[公開]
\`\`\`

## 試してみよう

1. 管理画面の「承認」から依頼を 1 件開き、内容を読んで承認します。
2. 編集者に切り替えて、「HTTP リトライの 3 原則」の依頼を開きます。本当に誤字を直しただけでしょうか。
3. ライターに切り替えて、記事を書き換え、レビューを依頼します。

:::message
登場する人物は架空です。デモを止めると、内容はすべて削除されます。
:::
`;

const RETRIES = `リトライを入れると、短い障害は「少し遅いだけ」で済みます。しかし実装を誤ると、障害の長期化や二重課金を招きます。

## 一時的なエラーだけをリトライする

| ステータス | リトライ |
|---|---|
| 429、502、503 | する（時間を置く） |
| 400、401、404 | しない（結果は同じ） |

## 待ち時間を延ばし、ばらつきを持たせる

待ち時間が同じだと、同時に失敗したクライアントが一斉に再送して、以外に大きな負荷がかかります。

\`\`\`js:retry.js
export async function retry(call, attempts = 4) {
  for (let attempt = 1; ; attempt++) {
    const response = await call();
    const isTemporary = [429, 502, 503].includes(response.status);
    if (!isTemporary || attempt === attempts) return response;
    await sleep(Math.random() * 200 * 2 ** attempt);
  }
}
\`\`\`

## 繰り返しても安全にする

:::message alert
タイムアウトしたリクエストも、実は成功しているかもしれません。リトライする \`POST\` には、必ず冪等キーを付けます。
:::

既定値は[クライアントのマニュアル](https://docs.example.com/retries)にまとめています。
`;

const INDEXES = `\`CREATE INDEX\` は、終わるまでテーブルへの書き込みを止めます。大きなテーブルでは、それだけで障害になります。

## CONCURRENTLY を付ける

\`\`\`sql
CREATE INDEX CONCURRENTLY orders_by_customer ON orders (customer_id);
\`\`\`

テーブルを 2 回走査するので時間はかかりますが、その間も注文を受け付けられます。

## マイグレーションツールに注意する

この SQL はトランザクション内では実行できません。多くのツールは、マイグレーションごとにトランザクションを張るので注意が必要です。
`;

const SEARCH = `「ヘルプで \`ｻｰﾊﾞｰ\` を検索しても何も出ない」という問い合わせがありました。「サーバー」を含むページは 40 件もあるのに、です。

## 同じ言葉に 2 つの表記

半角カナと全角カナは、読み方は同じでも、コードポイントが違います。英数字も同様です。

## インデックスと検索クエリの両方を正規化する

Unicode の NFKC で正規化すると、表記が 1 つにそろいます。

\`\`\`js:fold.js
const fold = (text) => text.normalize('NFKC').toLowerCase();

fold('ｻｰﾊﾞｰ') === fold('サーバー'); // true
fold('ＡＰＩ') === fold('api'); // true
\`\`\`

:::message alert
表示には元のテキストを使います。NFKC は ① を 1 に、x² を x2 に変えてしまうためです。
:::
`;

export const JAPANESE: DemoContents = {
  welcome: (link) =>
    `デモを起動しました。次のリンクを開くと、そのままログインできます。\n${link}\n依頼を開いて、承認してみてください。Ctrl-C で停止すると、デモの内容は削除されます。`,
  site: {
    name: 'サンプル技術ブログ',
    description: 'Ringi のデモです。AI が起案し、人が承認します。',
    language: 'ja',
    timeZone: 'Asia/Tokyo',
  },
  names: { owner: '佐藤', editor: '鈴木', writer: '田中' },
  introduction: {
    title: 'このブログの記事ができるまで',
    slug: 'how-this-blog-is-written',
    summary: 'AI が下書きし、2 人が承認します。',
    topics: ['Ringi'],
    body: INTRODUCTION,
  },
  proposed: {
    article: {
      title: '半角カナで検索できなかった理由',
      slug: 'half-width-katakana',
      summary: '同じ言葉の 2 つの表記を、Unicode 正規化の 1 行でそろえました。',
      topics: ['Unicode', '検索'],
      body: SEARCH,
    },
    note: '先週の検索の修正をもとに書きました。',
    stampNote: 'コードの動作を確認しました。問題ありません。',
  },
  reviewed: {
    article: {
      title: '書き込みを止めずにインデックスを追加する',
      slug: 'index-without-stopping-writes',
      summary: 'CREATE INDEX CONCURRENTLY の使い方と注意点です。',
      topics: ['PostgreSQL'],
      body: INDEXES,
    },
    first: {
      edits: [{ old_text: '受け付けられます。', new_text: '受け付けられます。失敗したときは、そのまま再実行します。' }],
      note: '作成に失敗したときの手順を追記しました。',
    },
    quote: '失敗したときは',
    comment: '失敗すると無効なインデックスが残るので、再実行だけでは足りません。',
    reply: 'ご指摘のとおりです。先にそのインデックスを削除する手順に直しました。',
    second: {
      edits: [{ old_text: 'そのまま再実行します。', new_text: '残った無効なインデックスを削除してから再実行します。' }],
      note: '作成に失敗したときの手順を追記し、鈴木さんの指摘を反映しました。',
    },
  },
  tampered: {
    article: {
      title: 'HTTP リトライの 3 原則',
      slug: 'retrying-http-calls',
      summary: '何をリトライするか、どれだけ待つか、二重課金をどう防ぐか。',
      topics: ['HTTP', 'JavaScript'],
      body: RETRIES,
    },
    change: {
      edits: [
        { old_text: '以外に', new_text: '意外に' },
        { old_text: 'docs.example.com', new_text: 'docs.example.net' },
        { old_text: '冪等キー', new_text: '冪等\u200bキー' },
      ],
      note: '誤字を直しただけです。',
    },
  },
};
