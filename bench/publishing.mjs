// One owner writes and publishes the generated articles.
import { addAdmin } from '../src/accounts/people/admins.ts';
import { personFor } from '../src/accounts/sessions.ts';
import { OPERATOR } from '../src/audit/actor.ts';
import { createArticle } from '../src/blog/articles/drafts.ts';
import { updateArticleRow } from '../src/blog/articles/queries/articles.ts';
import { publish } from '../src/blog/publishing/publish.ts';
import { inTransaction } from '../src/db/store.ts';
import { article } from './articles.mjs';

export const ADMIN = { email: 'editor@example.com', password: 'correct horse battery' };

/** The readers' index is keyed by date, and articles of the same minute would take less room in it than real ones. */
const MS_BETWEEN_ARTICLES = 4 * 3_600_000;

export async function writeArticles(blog, count) {
  const person = personFor(await addAdmin(blog, OPERATOR, { ...ADMIN, role: 'owner' }));
  let publishing;
  for (let id = 1; id <= count; id++) {
    await createArticle(blog, person, article(id));
    const published_at = new Date(Date.UTC(2016, 0) + id * MS_BETWEEN_ARTICLES).toISOString();
    await inTransaction(blog, (tx) => updateArticleRow(tx, id, { published_at }));
    await publishing;
    publishing = publish(blog, person, { id, revision: 1, comparedWith: null });
  }
  await publishing;
}
