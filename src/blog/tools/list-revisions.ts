import { z } from 'zod';
import { pageResult } from '../../base/result-size.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import * as articles from '../articles/articles.ts';
import { articleId, cursor, defineTool } from './context.ts';

export const listRevisions = defineTool({
  name: 'list_revisions',
  title: "List an article's revisions",
  description:
    'Returns `revisions`, newest first, with who saved each and which is live, and `next_cursor`. Each was made from the one before, or from `based_on`. `fix_of` marks a fix of a live or scheduled text. For text or a difference, use get_article.',
  input: z.strictObject({ id: articleId, cursor }),
  hints: READS_ONLY,
  async run(input, { blog, agent }) {
    const article = await articles.getArticle(blog, agent, input.id);
    return pageResult('revisions', await articles.listRevisions(blog, agent, article, input.cursor), (revision) => ({
      revision: revision.number,
      title: revision.title,
      ...(revision.based_on && revision.based_on !== revision.number - 1 && { based_on: revision.based_on }),
      ...(revision.fix_of && { fix_of: revision.fix_of }),
      created_at: revision.created_at,
      admin: revision.admin_name,
      token: revision.token_name,
      live: revision.number === article.live_revision,
      scheduled: revision.number === article.scheduled_revision,
    }));
  },
});
