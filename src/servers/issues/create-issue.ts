import { z } from 'zod';
import { defineTool, ISSUE, issueFields, stringUpTo, WRITES } from './schemas.ts';
import { writeOnce } from './write-once.ts';

export const createIssue = defineTool({
  name: 'create_issue',
  title: 'Create an issue',
  description:
    'Creates an issue that everyone who can see the repository reads at once, and returns its `number` and `url`. Use it only when the user asks for one, and search_issues first. Leave out secrets and personal data from logs. To add to an existing issue, use add_comment.',
  input: z.strictObject({
    title: stringUpTo(256).trim().min(1).describe('One line, 1 to 256 characters.'),
    body: stringUpTo(65_536).describe('GitHub Markdown, at most 65,536 characters.'),
    labels: z
      .array(stringUpTo(50).min(1))
      .max(100)
      .optional()
      .describe('Up to 100 names of labels, of at most 50 characters.'),
  }),
  hints: WRITES,
  async run({ title, body, labels }, github, signal) {
    const issue = await writeOnce(github, {
      tool: 'create_issue',
      key: title,
      logged: { title },
      send: async () =>
        (await github.send('POST /repos/{owner}/{repo}/issues', { title, body, labels }, ISSUE, signal)).data,
      async findSince(since) {
        const { data } = await github.send(
          'GET /repos/{owner}/{repo}/issues',
          { state: 'all', since, per_page: 100 },
          z.array(ISSUE),
        );
        // `since` goes by the last change, so an old issue of the same title can be among them.
        return data.find((other) => other.title === title && !other.pull_request && (other.created_at ?? '') >= since);
      },
    });
    const dropped =
      labels?.filter((label) => !issue.labels.some((set) => set.toLowerCase() === label.toLowerCase())) ?? [];
    return {
      ...issueFields(issue),
      ...(dropped.length && {
        warning: `GitHub dropped the labels ${dropped.join(', ')}: setting them needs push access.`,
      }),
    };
  },
});
