import { z } from 'zod';
import { COMMENT, defineTool, issueNumber, requireIssue, stringUpTo, WRITES } from './schemas.ts';
import { writeOnce } from './write-once.ts';

export const addComment = defineTool({
  name: 'add_comment',
  title: 'Comment on an issue',
  description:
    'Adds a comment that everyone who can see the repository reads at once, and returns its `url`. Use it when the user asks to add to an issue that exists. It does not comment on pull requests. Leave out secrets and personal data.',
  input: z.strictObject({
    number: issueNumber,
    body: stringUpTo(65_536).min(1).describe('GitHub Markdown, 1 to 65,536 characters.'),
  }),
  hints: WRITES,
  async run({ number, body }, github, signal) {
    await requireIssue(github, number);
    const path = '/repos/{owner}/{repo}/issues/{issue_number}/comments';
    const comment = await writeOnce(github, {
      tool: 'add_comment',
      key: `${number} ${body}`,
      logged: { number },
      send: async () => (await github.send(`POST ${path}`, { issue_number: number, body }, COMMENT, signal)).data,
      async findSince(since) {
        const { data } = await github.send(
          `GET ${path}`,
          { issue_number: number, since, per_page: 100 },
          z.array(COMMENT),
        );
        return data.find((other) => other.body?.trim() === body.trim());
      },
    });
    return { number, url: comment.html_url };
  },
});
