// The test keeps its own account of who approved what, from the answers that they got. It never reads the stamps.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeRole, getAdmin } from '../../src/accounts/people/admins.ts';
import { addComment } from '../../src/approvals/comments/comments.ts';
import { getApproval, getProgress, listApprovals } from '../../src/approvals/requests.ts';
import { nextStampers } from '../../src/approvals/routes/progress.ts';
import { OPERATOR, SCHEDULE } from '../../src/audit/actor.ts';
import { Refusal } from '../../src/base/refusal.ts';
import { findProfiles } from '../../src/blog/authors/profile-queries.ts';
import { publishDue } from '../../src/blog/publishing/schedule.ts';
import { setClock } from '../support/blog.ts';
import { onEachDatabase } from '../support/needs.ts';
import { otherSite, pageWith } from '../support/other-site.ts';
import { startTeam } from '../support/team.ts';

const NAMES = ['a', 'b', 'c', 'd'];
const RANK = { writer: 0, editor: 1, owner: 2 };

const who = fc.constantFrom(...NAMES);
const role = fc.constantFrom('writer', 'editor', 'editor', 'owner');
const route = fc.record({
  steps: fc.array(fc.oneof(role, fc.subarray(NAMES, { minLength: 1, maxLength: 2 })), { minLength: 1, maxLength: 3 }),
  notRequester: fc.boolean(),
});
const WEIGHTS = {
  approve: 10,
  fix: 4,
  amend: 3,
  reject: 1,
  withdraw: 1,
  reply: 1,
  app_edit: 1,
  app_ask: 4,
  app_fix_live: 2,
  app_ask_for_many: 2,
  follow: 2,
  edit: 1,
  ask: 2,
  publish: 2,
  schedule: 1,
  restore: 1,
  rename_topic: 1,
  rename_self: 1,
  edit_profile: 2,
  unpublish: 1,
  set_role: 1,
  set_route: 1,
  wait: 1,
};
const step = fc.record({
  name: fc.oneof(...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight }))),
  who,
  other: who,
  pick: fc.nat(20),
  role,
  route,
});

/** Every part of it, so that one approved part can't pass for the rest. */
const profileText = ({ picture, biography, links, address }) => JSON.stringify([picture, biography, links, address]);

function thingOf({ kind, subject, input }, asker) {
  if (kind === 'rename') return `${asker}=${input.name}`;
  if (kind === 'profile') return `${asker}=${profileText(input.profile)}`;
  if (kind === 'publish_articles') return input.articles.map(({ id, revision }) => `${id}@${revision}`).join(' ');
  return `${subject.split(':')[1]}@${input.revision}`;
}

class World {
  /** By request: what it would make public, who asked or fixed, and whose approvals were taken, in order. */
  requests = new Map();
  /** What may be public, such as `1@3` for a revision or `a=Name` for a name or a profile. */
  permitted = new Set();
  roles = {};
  succeeded = new Set();
  counter = 0;

  constructor(site, other) {
    this.site = site;
    this.other = other;
  }

  /** With a card whose page has changed since any earlier fetch. */
  bodyWith(words) {
    this.other.pages['/card'] = pageWith({ title: words });
    return `${words}\n\n${this.other.origin}/card`;
  }

  fills(name, step) {
    return Array.isArray(step) ? step.includes(name) : RANK[this.roles[name]] >= RANK[step];
  }

  isEnoughAlone(name) {
    const { steps, notRequester } = this.route;
    return !notRequester && steps.length === 1 && this.fills(name, steps[0]);
  }

  /** Whether some of these, all different and in this order, fill the steps. */
  hasFullSet(approvers, [step, ...later]) {
    if (!step) return true;
    const after = (index) => approvers.slice(index + 1).filter((other) => other !== approvers[index]);
    return approvers.some((name, index) => this.fills(name, step) && this.hasFullSet(after(index), later));
  }

  /** Judged at the last approval, with the route and the roles of that moment. */
  approved(request, name) {
    const { steps, notRequester } = this.route;
    request.approvers.push(name);
    const counting = request.approvers.filter((approver) => !notRequester || !request.askers.includes(approver));
    if (!this.hasFullSet(counting, steps)) return;
    const isForMany = request.kind === 'publish_articles';
    for (const thing of isForMany ? request.thing.split(' ') : [request.thing]) this.permitted.add(thing);
    if (isForMany) this.succeeded.add('an approved request for many');
    if (steps.length > 1) this.succeeded.add('a route of several steps');
    if (request.kind === 'profile') this.succeeded.add('an approved profile');
  }

  async noticeRequests(askers) {
    const { items } = await listApprovals(this.site.blog, this.site.person, { state: 'pending' });
    for (const item of items.filter(({ id }) => !this.requests.has(id)))
      this.requests.set(item.id, {
        id: item.id,
        kind: item.kind,
        thing: thingOf(item, askers[0]),
        askers,
        approvers: [],
      });
    this.pending = items.map(({ id }) => this.requests.get(id));
  }

  async setRoute(given) {
    await this.site.changeRoute(given.steps.map(String), given.notRequester);
    const isSame = JSON.stringify(given) === JSON.stringify(this.route);
    this.route = given;
    if (!isSame) for (const request of this.requests.values()) request.approvers = [];
  }

  async setRole(name, role) {
    await changeRole(this.site.blog, OPERATOR, this.site.team[name].email, role);
    this.roles[name] = role;
  }

  /** Most decisions come from someone whom Ringi itself names as next, which is where a fault would show. */
  async actorOf({ name, who, pick }, request) {
    if (!request || pick % 5 === 0) return who;
    if (name === 'withdraw') return request.askers[0];
    if (!['approve', 'fix', 'amend', 'follow', 'reject'].includes(name)) return who;
    const { blog, person, team } = this.site;
    const next = nextStampers(await getProgress(blog, person, await getApproval(blog, person, request.id)));
    const names = NAMES.filter((name) => next.some(({ email }) => email === team[name].email));
    return names[pick % names.length] ?? who;
  }

  /** Gives whether it was taken. */
  async act(given) {
    const { other, pick, role, route } = given;
    const request = this.pending[pick % 2] ?? this.pending[0];
    // Other kinds have no text to fix, so that button only approves them.
    const name = given.name === 'fix' && request && request.kind !== 'publish' ? 'approve' : given.name;
    const who = await this.actorOf(given, request);
    const { blog, team, call } = this.site;
    const { browser, app } = team[who];
    const post = async (path, fields) => (await browser.post(`/admin${path}`, fields)).status === 303;
    const tool = async (name, input) => !(await app.client.callTool({ name, arguments: input })).isError;
    const id = this.id;
    const { revision: newest, live_revision, topics, title, slug } = await call('get_article', { id });
    const revision = pick % 4 ? newest : 1 + (pick % newest);
    const here = `/articles/${id}/revisions/${revision}`;
    const fresh = `text${++this.counter}`;
    const body = this.bodyWith(fresh);
    const onRequest = (path, fields) => !!request && post(`/approvals/${request.id}/${path}`, fields);
    const soon = new Date(Date.now() + 120_000).toISOString();
    const shown = { live_revision: live_revision ?? '', zone: 'UTC', time: soon.slice(0, 16) };
    const profile = { picture: null, biography: fresh, links: [`https://example.com/${fresh}`], address: fresh };
    const alone = (thing) => this.isEnoughAlone(who) && this.permitted.add(thing);

    const isTaken = await {
      approve: () => onRequest('approve'),
      fix: () => onRequest('fix', { title, body }),
      amend: async () => {
        for (const button of ['fetch_refreshable', 'fetch_missing']) {
          if (request?.kind === 'publish') await onRequest('amend', { [button]: this.other.host });
          if ((await call('get_article', { id })).revision > newest) return true;
        }
        return false;
      },
      reject: () => onRequest('reject', pick % 2 ? { title, body } : {}),
      withdraw: () => onRequest('withdraw'),
      reply: async () =>
        request &&
        tool('reply_to_comment', {
          comment_id: await addComment(blog, team[other].person, { id: request.id, text: fresh }),
          text: 'I approve.',
        }),
      app_edit: () => tool('update_article', { id, base_revision: newest, body }),
      app_ask: () => tool('publish_article', { id, revision, publish_at: pick % 5 ? undefined : soon }),
      app_fix_live: () => tool('update_article', { id, base_revision: newest, on: 'live', summary: fresh }),
      app_ask_for_many: () => tool('publish_articles', { articles: [{ id, revision }] }),
      follow: async () => {
        await tool('update_article', { id, base_revision: newest, on: 'live', summary: fresh });
        return (
          request?.kind === 'publish' && onRequest('amend', { follow: (await call('get_article', { id })).revision })
        );
      },
      edit: () => post(`/articles/${id}`, { base_revision: newest, title, slug, topics: topics.join(), body }),
      ask: () => post(`${here}/ask`),
      publish: () => post(`${here}/publish`, shown),
      schedule: () => post(`${here}/schedule`, shown),
      restore: () => post(`/articles/${id}/revisions/1/restore`, { base_revision: newest }),
      rename_topic: () => post('/topics/rename', { from: topics[0], to: fresh }),
      rename_self: () => post('/account', { name: fresh }),
      edit_profile: () => post('/account/profile', { ...profile, picture: '' }),
      unpublish: () => post(`/articles/${id}/unpublish`),
      set_role: () => this.setRole(other, role).then(() => true),
      set_route: () => this.setRoute(route).then(() => true, ignoreRefusal),
      wait: () => {
        setClock(Date.now() + 180_000);
        return publishDue(blog, SCHEDULE).then(() => true);
      },
    }[name]();
    if (!isTaken) return false;

    const known = this.requests.size;
    // A fetch carries on the request for the newest revision, whichever request's page it came from.
    const changed =
      name === 'amend'
        ? this.pending.find(({ kind, thing }) => kind === 'publish' && thing === `${id}@${newest}`)
        : request;
    await this.noticeRequests(['fix', 'amend', 'follow'].includes(name) ? [...(changed?.askers ?? []), who] : [who]);
    if (name === 'amend' && this.requests.size > known) this.succeeded.add('a request that a fetch carried on');
    if (name === 'approve') this.approved(request, who);
    // Some lose their role while their stamp is on a request that still waits.
    if (name === 'approve' && pick % 3 === 0 && this.pending.includes(request)) await this.setRole(who, 'writer');
    if (name === 'publish' || name === 'schedule') alone(`${id}@${revision}`);
    if (name === 'rename_self') alone(`${who}=${fresh}`);
    if (name === 'edit_profile') alone(`${who}=${profileText(profile)}`);
    if (name === 'fix') alone(`${id}@${newest + 1}`);
    // Whoever fixes at the first step has approved their own text.
    if (name === 'fix' && this.requests.size > known) this.pending[0].approvers.push(who);
    return true;
  }

  async check() {
    const { blog, call, reader, team } = this.site;
    const { live_revision, scheduled_revision, slug } = await call('get_article', { id: this.id });
    for (const revision of [live_revision, scheduled_revision].filter(Boolean))
      expect([...this.permitted]).toContain(`${this.id}@${revision}`);
    const page = await reader.request(`/articles/${slug}.md`);
    if (live_revision)
      expect(await page.text()).toContain((await call('get_article', { id: this.id, revision: live_revision })).body);
    else expect(page.status).toBe(404);
    const profiles = await findProfiles(blog);
    for (const name of NAMES) {
      const admin = await getAdmin(blog, OPERATOR, team[name].email);
      if (admin.name !== name) expect([...this.permitted]).toContain(`${name}=${admin.name}`);
      const profile = profiles.get(admin.id);
      if (profile) expect([...this.permitted]).toContain(`${name}=${profileText(profile)}`);
    }
  }
}

function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  return false;
}

onEachDatabase((database) => {
  test('nothing becomes public without a full set of approvals of that very text, from distinct people who may give them', async () => {
    const site = await startTeam(Object.fromEntries(NAMES.map((name) => [name, 'writer'])), { database });
    const world = new World(site, await otherSite(site.blog));
    const roles = fc.tuple(...NAMES.map(() => role));
    const property = fc.asyncProperty(
      roles,
      route,
      fc.array(step, { minLength: 20, maxLength: 30, size: 'max' }),
      async (roles, route, steps) => {
        for (const { id } of world.pending ?? [])
          await site.blog.db.updateTable('approvals').set({ state: 'expired' }).where('id', '=', id).execute();
        for (const [index, name] of NAMES.entries()) await world.setRole(name, roles[index]);
        await world.setRoute({ steps: ['editor'], notRequester: false });
        await world.setRoute(route).catch(ignoreRefusal);
        const mark = `start${++world.counter}`;
        world.id = (await site.a.propose({ slug: mark, body: world.bodyWith(mark), topics: [mark] })).article_id;
        await world.noticeRequests(['a']);
        for (const next of steps) {
          if (await world.act(next)) world.succeeded.add(next.name);
          await world.check();
        }
      },
    );
    await fc.assert(property, { seed: 20270115, numRuns: 24, endOnFailure: true });
    // The run is worth something only if each kind of step got through.
    expect([...world.succeeded].sort()).toEqual(
      [
        ...Object.keys(WEIGHTS),
        'a route of several steps',
        'an approved profile',
        'an approved request for many',
        'a request that a fetch carried on',
      ].sort(),
    );
  });
});
