import fc from 'fast-check';
import { sql } from 'kysely';
import { addComment } from '../../src/approvals/comments/comments.ts';
import { noteView } from '../../src/approvals/rounds/rounds.ts';
import { noise } from './blog.ts';

const awkward = fc.constantFrom(
  'null',
  '1.10',
  'no',
  '---',
  '"',
  "'",
  ': ',
  '#',
  '\\',
  '認証',
  '𠮷',
  '\u200B',
  '\uFEFF',
  '<b>',
  'a',
);
const line = fc.array(awkward, { minLength: 1, maxLength: 3 }).map((parts) => `${parts.join('')}x`);
const IMAGES = [
  '![a](IMAGE)',
  '`![a](IMAGE)`',
  '![a](https://old.example/IMAGE)',
  '[a](IMAGE)',
  '![](https://far.example/a.png)',
  '![](https://near.example/a.png)',
];
const content = fc.record({
  title: fc.oneof(line, fc.constantFrom('null', '1.10', '2020-01-01')),
  summary: fc.oneof(fc.constant(''), line),
  topics: fc.array(line, { maxLength: 2 }),
  slug: fc.constantFrom('', '', 'same', 'other-', 'index'),
  hasCover: fc.boolean(),
  body: fc.array(fc.oneof(awkward, fc.constantFrom('\n', '\r\n', '\n---\n', '<!-- c -->', ...IMAGES)), {
    maxLength: 8,
  }),
});
const step = fc.record({
  content,
  next: fc.constantFrom('keep', 'publish', 'publish', 'schedule', 'unpublish', 'trash'),
});

/** Articles, each a few revisions with what a person then does. */
export const histories = fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { minLength: 4, maxLength: 8 });

async function commentAndApprove({ blog, person, call, approve }, asked) {
  const comment_id = await addComment(blog, person, { id: asked.approval_id, text: '確認しました' });
  await call('reply_to_comment', { comment_id, text: 'ありがとうございます' });
  noteView(blog, person, { id: asked.approval_id }, 'seen');
  await approve(asked);
}

export async function liveThrough(site, articles) {
  const { call, client } = site;
  await (await site.signIn()).post('/admin/settings/image-hosts/allow', { host: 'near.example' });
  const image = new URL(
    (await call('upload_image', { alt: '', data_base64: (await noise(16, 16).jpeg().toBuffer()).toString('base64') }))
      .url,
  ).pathname;
  for (const steps of articles) {
    let article = null;
    for (const { content, next } of steps) {
      const { hasCover, ...fields } = content;
      const body = content.body.join('').replace(/\/?IMAGE/g, image);
      const given = { ...fields, body, cover_image: hasCover ? image : null };
      article = await (article ? site.edit(article, given) : site.draft(given));
      const { id, revision, title } = article;
      const [name, input] = {
        keep: ['get_article', {}],
        publish: ['publish_article', { revision }],
        schedule: ['publish_article', { revision, publish_at: '2999-01-01T00:00:00Z' }],
        unpublish: ['unpublish_article', {}],
        trash: ['delete_article', { confirm_title: title }],
      }[next];
      // A slug clash, or unpublishing a draft, is refused, and the history goes on.
      const asked = (await client.callTool({ name, arguments: { id, ...input } })).structuredContent;
      if (asked?.approval_id) await commentAndApprove(site, asked);
      if (next === 'trash') break;
    }
  }
}

/** Every row of every table, in a form that is the same on both databases. */
export async function rowsOf({ db }) {
  const portable = (value) => {
    if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
    if (value instanceof Date) return value.toISOString();
    if (typeof value === 'boolean') return Number(value);
    return typeof value === 'object' && value ? JSON.stringify(value) : value;
  };
  const tables = {};
  for (const { name } of await db.introspection.getTables()) {
    if (/_grams|^rate_limits$/.test(name)) continue;
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(db);
    // In better-auth's JSON columns, SQLite spells as text the null that `pg` parses.
    const valuesOf = (row) =>
      Object.keys(row)
        .sort()
        .map((column) => row[column])
        .map((value) => (name.startsWith('oauth') && value === 'null' ? null : value));
    tables[name] = rows.map((row) => JSON.stringify(valuesOf(row).map(portable))).sort();
  }
  return tables;
}
