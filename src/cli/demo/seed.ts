// Fills the demo's blog through the use cases, so that its stamps and its audit log are real ones.

import { type Admin, addAdmin, getAdmin } from '../../accounts/people/admins.ts';
import { personFor } from '../../accounts/sessions.ts';
import { authenticateToken } from '../../accounts/tokens/authentication.ts';
import { issueToken } from '../../accounts/tokens/tokens.ts';
import type { Demo } from '../../admin/layout/context.ts';
import { addComment, replyToComment } from '../../approvals/comments/comments.ts';
import { decide } from '../../approvals/decisions.ts';
import { type Agent, OPERATOR, type Person } from '../../audit/actor.ts';
import type { Role } from '../../audit/roles.ts';
import { newSecret } from '../../base/secrets.ts';
import { createArticle, updateArticle } from '../../blog/articles/drafts.ts';
import type { Blog } from '../../blog/blog.ts';
import { askToPublish } from '../../blog/publishing/requests/asking.ts';
import { setRoute } from '../../blog/publishing/route.ts';
import { saveSite } from '../../blog/settings/site.ts';
import type { DemoArticle, DemoChange, DemoContents } from './contents.ts';

interface Team {
  blog: Blog;
  /** The writer's AI app. */
  app: Agent;
  editor: Person;
  owner: Person;
}

interface Proposal {
  articleId: number;
  revision: number;
  requestId: string;
}

async function connectApp(blog: Blog, { email }: Admin): Promise<Agent> {
  const token = await issueToken(blog, OPERATOR, { email, name: 'Claude Code', days: 30, scope: 'write' });
  // Only an OAuth token is tied to an origin.
  const app = await authenticateToken(blog, token, 'blog', '');
  if (!app) throw new Error('A new token was refused');
  return app;
}

async function ask({ blog, app }: Team, articleId: number, revision: number, note?: string): Promise<Proposal> {
  const request = await askToPublish(blog, app, { id: articleId, revision, note });
  return { articleId, revision, requestId: request.id };
}

async function proposeArticle(team: Team, content: DemoArticle, note?: string): Promise<Proposal> {
  const { article, revision } = await createArticle(team.blog, team.app, content);
  return ask(team, article.id, revision.number, note);
}

async function proposeChange(team: Team, base: Proposal, { edits, note }: DemoChange): Promise<Proposal> {
  const update = { id: base.articleId, base_revision: base.revision, edits };
  const { revision } = await updateArticle(team.blog, team.app, update);
  return ask(team, base.articleId, revision.number, note);
}

function stamp({ blog }: Team, person: Person, { requestId }: Proposal, note?: string): Promise<void> {
  return decide(blog, person, { id: requestId, state: 'approved', note });
}

async function publish(team: Team, content: DemoArticle): Promise<Proposal> {
  const proposal = await proposeArticle(team, content);
  await stamp(team, team.editor, proposal);
  await stamp(team, team.owner, proposal);
  return proposal;
}

async function reviewInTwoRounds(team: Team, live: Proposal, story: DemoContents['reviewed']): Promise<void> {
  const { blog, app, editor } = team;
  const first = await proposeChange(team, live, story.first);
  const pointer = { revision: first.revision, field: 'body', selected: story.quote };
  const commentId = await addComment(blog, editor, { id: first.requestId, text: story.comment, pointer });
  await replyToComment(blog, app, commentId, story.reply);
  await stamp(team, editor, await proposeChange(team, first, story.second));
}

/** The owner comes first among the people, since it is the owner's turn on two requests. */
export async function seedDemo(blog: Blog, contents: DemoContents): Promise<Demo> {
  const add = (role: Role): Promise<Admin> =>
    addAdmin(blog, OPERATOR, { email: `${role}@example.com`, name: contents.names[role], role });
  const [owner, editor, writer] = [await add('owner'), await add('editor'), await add('writer')];
  const team = { blog, app: await connectApp(blog, writer), editor: personFor(editor), owner: personFor(owner) };
  await saveSite(blog, team.owner, contents.site);
  await setRoute(blog, team.owner, { steps: ['editor', 'owner'], notRequester: false });

  const { introduction, proposed, reviewed, tampered } = contents;
  await publish(team, introduction);
  const liveToTamperWith = await publish(team, tampered.article);
  const liveToReview = await publish(team, reviewed.article);

  await stamp(team, team.editor, await proposeArticle(team, proposed.article, proposed.note), proposed.stampNote);
  await reviewInTwoRounds(team, liveToReview, reviewed);
  await proposeChange(team, liveToTamperWith, tampered.change);
  const reread = ({ email }: Admin): Promise<Admin> => getAdmin(blog, OPERATOR, email);
  return {
    code: newSecret(),
    readPeople: () => Promise.all([reread(owner), reread(editor), reread(writer)]),
    guidePath: `/articles/${introduction.slug}`,
  };
}
