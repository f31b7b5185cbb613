import { z } from 'zod';
import { pageResult } from '../../base/result-size.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import * as articles from '../articles/articles.ts';
import { articleId, cursor, defineTool } from './context.ts';

export const listRevisions = defineTool({
  name: 'list_revisions',
  title: "List an article's revisions",
  description:
    'Returns `revisions`, newest first, with who saved each and which is live, and `next_cursor`. Use it to see what happened to an article. It gives no text: for that, use get_article with revision.',
  input: z.strictObject({ id: articleId, cursor }),
  hints: READS_ONLY,
  async run(input, { blog, agent }) {
    const article = await articles.getArticle(blog, agent, input.id);
    return pageResult('revisions', await articles.listRevisions(blog, agent, article, input.cursor), (revision) => ({
      revision: revision.number,
      title: revision.title,
      created_at: revision.created_at,
      admin: revision.admin_name,
      token: revision.token_name,
      live: revision.number === article.live_revision,
      scheduled: revision.number === article.scheduled_revision,
    }));
  },
});
