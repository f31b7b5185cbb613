import type { DemoContents } from './contents.ts';

const INTRODUCTION = `An AI app drafts our articles, and it can't publish them. It can only ask.

\`\`\`mermaid
flowchart LR
  A[The app asks] --> B[An editor stamps] --> C[The owner stamps] --> D[Live]
\`\`\`

## What to try

1. Open a request under **Approvals**, read it, and press **Approve**.
2. Switch to the editor, and open "Three rules for retrying an HTTP call". Does it really only fix a typo?
3. Switch to the writer, change an article, and ask for a review.

:::message
The people on this blog are made up. All of it is deleted when you stop the demo.
:::
`;

const RETRIES = `A retry turns a short outage into a slow response. Done badly, it turns one into a long outage, or charges a customer twice.

## Retry only what is temporary

| Status | Retry? |
|---|---|
| 429, 502, 503 | Yes, after a wait |
| 400, 401, 404 | No: the answer will be the same |

## Wait longer each time, and at random

Clients that failed together will retry together, unless each waits a diferent time.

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

## Make it safe to repeat

:::message alert
A request that timed out may still have worked. Send an idempotency key with every \`POST\` that you retry.
:::

Our defaults are in [the client's manual](https://docs.example.com/retries).
`;

const INDEXES = `\`CREATE INDEX\` blocks writes to its table until it is done. On a large table, that is an outage.

## Build it concurrently

\`\`\`sql
CREATE INDEX CONCURRENTLY orders_by_customer ON orders (customer_id);
\`\`\`

This scans the table twice, so it takes longer, but orders keep coming in.

## Mind your migration tool

It can't run inside a transaction, and most tools open one for each migration.
`;

const SEARCH = `A customer searched our help pages for \`ｻｰﾊﾞｰ\` (server), and found nothing. We have forty pages on サーバー.

## One word, two spellings

Japanese has half-width and full-width forms of the same characters. They read the same, and their code points differ.

## Fold both sides

Unicode's NFKC form gives each of them one spelling. Apply it to the index and to the query.

\`\`\`js:fold.js
const fold = (text) => text.normalize('NFKC').toLowerCase();

fold('ｻｰﾊﾞｰ') === fold('サーバー'); // true
fold('ＡＰＩ') === fold('api'); // true
\`\`\`

:::message alert
Keep the original text for display. NFKC also turns ① into 1, and x² into x2.
:::
`;

export const ENGLISH: DemoContents = {
  welcome: (link) =>
    `The demo is running. This link signs you in:\n${link}\nOpen a request there, and press Approve. Ctrl-C stops the demo and deletes it.`,
  site: {
    name: 'Example Tech Blog',
    description: 'A demo of Ringi. AI proposes, people approve.',
    language: 'en',
    timeZone: 'UTC',
  },
  names: { owner: 'Ken Sato', editor: 'Mei Ito', writer: 'Yu Tanaka' },
  introduction: {
    title: 'How this blog is written',
    slug: 'how-this-blog-is-written',
    summary: 'An AI app drafts, and two people stamp.',
    topics: ['Ringi'],
    body: INTRODUCTION,
  },
  proposed: {
    article: {
      title: 'Why our search missed half-width katakana',
      slug: 'half-width-katakana',
      summary: 'One word had two spellings. One line of Unicode normalization joined them.',
      topics: ['Unicode', 'Search'],
      body: SEARCH,
    },
    note: "Written from last week's fix to the search.",
    stampNote: 'I ran the code. Good to go.',
  },
  reviewed: {
    article: {
      title: 'Adding an index without stopping writes',
      slug: 'index-without-stopping-writes',
      summary: 'CREATE INDEX CONCURRENTLY, and what to watch for.',
      topics: ['PostgreSQL'],
      body: INDEXES,
    },
    first: {
      edits: [
        {
          old_text: 'but orders keep coming in.',
          new_text: 'but orders keep coming in. If it fails, just run it again.',
        },
      ],
      note: 'Says what to do when the build fails.',
    },
    quote: 'If it fails',
    comment: "Running it again isn't enough: a failed build leaves an invalid index behind.",
    reply: 'You are right. It now says to drop that index first.',
    second: {
      edits: [{ old_text: 'just run it again.', new_text: 'drop the invalid index that it leaves, and run it again.' }],
      note: "Says what to do when the build fails, with the editor's correction.",
    },
  },
  tampered: {
    article: {
      title: 'Three rules for retrying an HTTP call',
      slug: 'retrying-http-calls',
      summary: 'What to retry, how long to wait, and how not to charge twice.',
      topics: ['HTTP', 'JavaScript'],
      body: RETRIES,
    },
    change: {
      edits: [
        { old_text: 'diferent', new_text: 'different' },
        { old_text: 'docs.example.com', new_text: 'docs.example.net' },
        { old_text: 'idempotency key', new_text: 'idempotency\u200b key' },
      ],
      note: 'Only fixes a typo.',
    },
  },
};
