// Fifteen people with a blog and a gateway, and the requests that they make.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { findAdmins } from '../src/accounts/people/admin-queries.ts';
import { addAdmin } from '../src/accounts/people/admins.ts';
import { personFor } from '../src/accounts/sessions.ts';
import { authenticateToken } from '../src/accounts/tokens/authentication.ts';
import { issueToken } from '../src/accounts/tokens/tokens.ts';
import { addComment, replyToComment } from '../src/approvals/comments/comments.ts';
import { decide } from '../src/approvals/decisions.ts';
import { OPERATOR, SCHEDULE } from '../src/audit/actor.ts';
import { change } from '../src/audit/change.ts';
import { recordUse } from '../src/audit/uses.ts';
import { createLog } from '../src/base/log.ts';
import { DAY } from '../src/base/time.ts';
import { createArticle, updateArticle } from '../src/blog/articles/drafts.ts';
import { askToPublish } from '../src/blog/publishing/requests/asking.ts';
import { setRoute } from '../src/blog/publishing/route.ts';
import { requireHeldCall } from '../src/gateway/calls/held-call.ts';
import { holdCall } from '../src/gateway/calls/holding.ts';
import { end } from '../src/gateway/calls/stages.ts';
import { readGatewayFile } from '../src/gateway/config/file.ts';
import { openGateway } from '../src/gateway/open.ts';
import { checkServers } from '../src/gateway/servers/overview.ts';
import { article } from './articles.mjs';
import { scratch } from './processes.mjs';
import { EVERYTHING } from './programs.mjs';

const ROLES = { owner: 2, editor: 4, writer: 9 };
const EACH_DAY = { heldCalls: 3, passedCalls: 20 };

export const GATEWAY_FILE = join(scratch, 'team-servers.json');

/** Gives each person an app at both endpoints. */
export async function openTeam(blog) {
  const everything = { command: process.execPath, args: [EVERYTHING] };
  writeFileSync(GATEWAY_FILE, JSON.stringify({ mcpServers: { everything } }));
  const options = { log: createLog({ write() {} }), signIns: {}, maxProcesses: 1, idleMs: DAY };
  const gateway = await openGateway(blog, await readGatewayFile(GATEWAY_FILE), options);
  await checkServers(gateway, OPERATOR);
  const team = { blog, gateway, owner: [], editor: [], writer: [] };
  for (const admin of await findAdmins(blog)) {
    const member = { email: admin.email, person: personFor(admin) };
    for (const endpoint of ['blog', 'gateway']) {
      const wanted = { email: admin.email, name: 'Claude', days: 3650, scope: 'write', endpoint };
      const token = await issueToken(blog, OPERATOR, wanted);
      member[endpoint] = { token, agent: await authenticateToken(blog, token, endpoint, '') };
    }
    team[admin.role].push(member);
  }
  return team;
}

const inTurn = (members, number) => members[number % members.length];

function stamp(team, role, number, { id }) {
  return decide(team.blog, inTurn(team[role], number).person, { id, state: 'approved' });
}

/** An article in its second round, after three comments, their answers and a rejection. New topics keep appearing. */
async function proposeArticle({ blog, writer, editor }, number) {
  const [{ agent }, { person }] = [inTurn(writer, number).blog, inTurn(editor, number)];
  const content = article(number);
  const topics = [...content.topics, `話題${number % Math.ceil(5 * Math.sqrt(number))}`];
  const { id } = (await createArticle(blog, agent, { ...content, topics })).article;
  const first = await askToPublish(blog, agent, { id, revision: 1, note: 'レビューをお願いします。' });
  for (const line of [1, 7, 9]) {
    const pointer = { revision: 1, field: 'body', line };
    const comment = await addComment(blog, person, { id: first.id, text: 'ここを確認してください。', pointer });
    await replyToComment(blog, agent, comment, '修正しました。');
  }
  await decide(blog, person, { id: first.id, state: 'rejected', note: 'コメントを見てください。' });
  await updateArticle(blog, agent, { id, base_revision: 1, body: content.body.replace('版0', '版1') });
  return askToPublish(blog, agent, { id, revision: 2 });
}

async function proposeCall({ gateway, writer }, number) {
  const message = `${number}: ${'障害の対応を記録します。'.repeat(20)}`;
  const { agent } = inTurn(writer, number).gateway;
  return (await holdCall(gateway, agent, gateway.catalog.get('everything__echo'), { message })).approval;
}

/** Stores what running the call would, without the trip to its server. */
function finishCall({ gateway }, { id }) {
  const ending = { outcome: 'succeeded', result: { content: [{ type: 'text', text: 'Done.' }] } };
  return change(gateway, SCHEDULE, async (current) =>
    end(current, await requireHeldCall(gateway, current.tx, id), ending),
  );
}

async function workOneDay(team, day) {
  const request = await proposeArticle(team, day);
  for (const role of ['editor', 'owner']) await stamp(team, role, day, request);
  for (let index = 0; index < EACH_DAY.heldCalls; index++) {
    const call = await proposeCall(team, day * EACH_DAY.heldCalls + index);
    await stamp(team, 'editor', day, call);
    await finishCall(team, call);
  }
  const { agent } = inTurn(team.writer, day).gateway;
  const pass = () => recordUse(team.blog, agent, 'call.pass', { server: 'everything', tool: 'get-sum' });
  await Promise.all(Array.from({ length: EACH_DAY.passedCalls }, pass));
}

/** Each day has one article and five requests, all of them decided. */
export async function writeHistory(blog, days) {
  mock.timers.enable({ apis: ['Date'], now: Date.UTC(2020, 0) });
  for (const [role, count] of Object.entries(ROLES)) {
    for (let number = 1; number <= count; number++)
      await addAdmin(blog, OPERATOR, { email: `${role}${number}@example.com`, name: `${role} ${number}`, role });
  }
  await setRoute(blog, OPERATOR, { steps: ['editor', 'owner'], notRequester: true });
  const team = await openTeam(blog);
  for (let day = 1; day <= days; day++) {
    mock.timers.tick(DAY);
    await workOneDay(team, day);
  }
  mock.timers.reset();
  await team.gateway.pool.close();
}

/** Half of them are calls, and half of the articles have their first stamp. They are numbered as the days from `first` on. */
export async function addWaiting(team, count, first) {
  const waiting = { articles: [], calls: [] };
  for (let number = first; number < first + count / 2; number++) {
    waiting.calls.push(await proposeCall(team, number * EACH_DAY.heldCalls));
    waiting.articles.push(await proposeArticle(team, number));
    if (number % 2) await stamp(team, 'editor', number, waiting.articles.at(-1));
  }
  return waiting;
}
