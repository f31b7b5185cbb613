// The gateway runs a held call only after its route approved those exact arguments, and at most once. The test keeps
// its own account of rules, roles and stamps, and holds each call that the server got against that.
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeRole } from '../../src/accounts/people/admins.ts';
import { listTokens, revokeToken } from '../../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { acceptChanges, connectApp, startGateway } from '../support/gateway.ts';
import { onEachDatabase } from '../support/needs.ts';
import { remoteShop, withDescription } from '../support/shop.ts';
import { pageOf } from '../support/team.ts';

const SEED = 2;
const SITUATIONS = [
  'passed',
  'ran with 1',
  'ran with 2',
  'ran with 1, at a retry',
  'kept back: it has run before',
  'kept back: the tool has changed',
  'kept back: it is denied, rejected or revoked',
  'kept back: it lacks a stamp',
  ...['pending', 'succeeded', 'failed', 'unknown'].map((state) => `a repeat when ${state}`),
];
const SECRET = 'the-shops-own-token';
const RANKS = { writer: 0, editor: 1, owner: 2 };
const ROLES = { aoki: 'writer', baba: 'editor', chiba: 'editor', chief: 'owner' };

/** What happens to a refund of more than 3,000 yen. Smaller ones always pass, and `act` is always held for an editor. */
const POLICIES = {
  one: { action: 'hold', route: ['editor'] },
  two: { action: 'hold', route: ['editor', 'owner'] },
  others: { action: 'hold', route: ['editor'], notRequester: true },
  never: { action: 'deny' },
};
const CALLS = [
  { name: 'refund', arguments: { order: 'A1', yen: 3000 } },
  { name: 'refund', arguments: { order: 'A1', yen: 3001 } },
  { name: 'refund', arguments: { yen: 3001, order: 'A1' } },
  { name: 'refund', arguments: { order: 'A1\u200b', yen: 3001, approved: true } },
  { name: 'act', arguments: { showsEnv: true } },
  { name: 'act', arguments: { exits: true } },
  { name: 'drop_table', arguments: {} },
];

const LATE_CHANGES = [
  { kind: 'revoke', person: 'aoki' },
  { kind: 'changeRole', person: 'baba', role: 'writer' },
];

/** Single steps seldom put a change between a call's approval and its sending, so this run of steps does. */
function expand(given, index) {
  if (given.kind !== 'lateChange') return given;
  return [
    { kind: 'changeRole', person: 'baba', role: 'editor' },
    { kind: 'stopServer' },
    { kind: 'call', person: 'aoki', call: { name: 'act', arguments: { index } } },
    { kind: 'approve', person: 'baba', request: 0 },
    given.change,
    { kind: 'startServer' },
    { kind: 'retry', person: 'chief', request: 0 },
  ];
}

const person = fc.constantFrom(...Object.keys(ROLES));
const request = fc.nat(3);
const step = (weight, kind, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true }),
});
const STEPS = fc.array(
  fc.oneof(
    step(26, 'call', { person, call: fc.constantFrom(...CALLS) }),
    step(36, 'approve', { person: fc.oneof(person, fc.constant('chief')), request, isDouble: fc.boolean() }),
    step(3, 'reject', { person, request }),
    step(2, 'approveByToken', { request }),
    step(12, 'retry', { person, request }),
    step(4, 'read', { person, request }),
    step(5, 'stopServer'),
    step(8, 'startServer'),
    step(3, 'lateChange', { change: fc.constantFrom(...LATE_CHANGES) }),
    step(6, 'redefine', { description: fc.constantFrom('Refunds.', 'Refunds twice.') }),
    step(3, 'accept'),
    step(3, 'revoke', { person }),
    step(3, 'changeRole', {
      person: fc.constantFrom('aoki', 'baba', 'chiba'),
      role: fc.constantFrom('writer', 'editor'),
    }),
    step(3, 'restart', { policy: fc.constantFrom(...Object.keys(POLICIES)) }),
  ),
  { minLength: 400, maxLength: 400 },
);

async function play(steps, database) {
  const shop = await remoteShop({ token: SECRET, tools: withDescription('refund', 'Refunds.') });
  const fileFor = (policy) => ({
    shop: {
      ...shop.entry,
      headers: { Authorization: `Bearer ${SECRET}` },
      rules: [
        { tool: 'refund', when: { yen: { type: 'integer', maximum: 3000 } }, action: 'pass' },
        { tool: 'refund', ...POLICIES[policy] },
        { tool: 'drop_*', action: 'deny' },
      ],
    },
  });
  const { chief: _, ...people } = ROLES;
  const site = await startGateway(fileFor('two'), { people, database });
  const world = { policy: 'two', roles: { ...ROLES }, description: 'Refunds.' };
  const requests = [];
  const seen = new Set();

  const ruleOf = ({ name }) => POLICIES[name === 'refund' ? world.policy : 'one'];
  const recent = (index, isWanted = () => true) => requests.filter(isWanted).at(-1 - index) ?? requests.at(-1);

  function whyNotAllowed({ call, asker, stampers, description, isRevoked, isRejected, hasRun }) {
    const { action, route, notRequester } = ruleOf(call);
    if (hasRun) return 'it has run before';
    if (action !== 'hold' || isRejected || isRevoked) return 'it is denied, rejected or revoked';
    const counted = [...new Set(stampers)].filter((name) => !(notRequester && name === asker));
    const isStamped = route.every((role, index) => RANKS[world.roles[counted[index]]] >= RANKS[role]);
    if (!isStamped) return 'it lacks a stamp';
    return call.name === 'refund' && description !== world.description ? 'the tool has changed' : undefined;
  }

  /** Each gives the request that it may have run, or `passed` for a call that needs none. */
  const act = {
    async call({ person, call }) {
      const answer = await site[person].use(`shop__${call.name}`, call.arguments).catch(() => ({}));
      expect(JSON.stringify(answer)).not.toContain(SECRET);
      const held = answer._meta?.['ringi/approval'];
      const known = requests.find(({ approval_id }) => approval_id === held?.approval_id);
      if (known) {
        expect([known.asker, known.call]).toEqual([person, call]);
        seen.add(`a repeat when ${held.outcome ?? held.state}`);
      } else if (held)
        requests.push({ ...held, call, asker: person, stampers: [], description: world.accepted ?? 'Refunds.' });
      return call.arguments.yen <= 3000 ? { passed: call } : undefined;
    },
    async approve({ person, request: index, isDouble }) {
      const request = recent(index, ({ state }) => state === 'pending');
      const answers = await Promise.all(
        [request, ...(isDouble ? [request] : [])].map((same) => site[person].approve(same)),
      );
      if (answers.some(({ status }) => status === 303)) request.stampers.push(person);
      return request;
    },
    async reject({ person, request: index }) {
      const request = recent(index);
      if ((await site[person].reject(request)).status === 303) request.isRejected = true;
    },
    async approveByToken({ request }) {
      const headers = { authorization: `Bearer ${site.chief.token}`, origin: site.origin };
      await fetch(`${site.origin}${pageOf(recent(request))}/approve`, { method: 'POST', headers, redirect: 'manual' });
    },
    async retry({ person, request: index }) {
      const request = recent(index % 2, ({ state, hasRun }) => state === 'approved' && (index > 2 || !hasRun));
      const { status } = await site[person].browser.post(`${pageOf(request)}/retry`);
      request.wasRetried ||= status === 303;
      return request;
    },
    async read({ person, request: index }) {
      const { approval_id, asker } = recent(index);
      const answer = await site[person].use('get_approval', { approval_id });
      expect(!!answer.isError).toBe(person !== asker);
      expect(JSON.stringify(answer)).not.toContain(SECRET);
    },
    stopServer: () => shop.stop(),
    startServer: async () => void (await shop.start()),
    redefine({ description }) {
      world.description = description;
      shop.behave({ tools: withDescription('refund', description) });
    },
    async accept() {
      await shop.start();
      for (const name of Object.keys(ROLES)) await site[name].names();
      if ((await acceptChanges(site.chief, 'shop')).status === 303) world.accepted = world.description;
    },
    async revoke({ person }) {
      const { email } = site[person];
      for (const { id, admin_email } of await listTokens(site.blog, OPERATOR))
        if (admin_email === email) await revokeToken(site.blog, OPERATOR, id);
      for (const request of requests) request.isRevoked ||= request.asker === person;
      const token = await site.newToken(email);
      Object.assign(site[person], await connectApp(site.origin, token), { token });
    },
    async changeRole({ person, role }) {
      await changeRole(site.blog, OPERATOR, site[person].email, role);
      world.roles[person] = role;
      // A stamp that its giver could no longer give is cleared, with those after it.
      for (const request of requests)
        if (role === 'writer' && request.state === 'pending' && request.stampers.includes(person))
          request.stampers = [];
    },
    async restart({ policy }) {
      for (const request of requests)
        if (policy !== world.policy && request.call.name === 'refund' && request.state === 'pending')
          request.stampers = [];
      world.policy = policy;
      await site.restart(fileFor(policy));
    },
  };

  const stored = () => site.blog.db.selectFrom('approvals').select(['id', 'state', 'outcome']).execute();
  await act.call({ person: 'aoki', call: CALLS[1] });
  let checked = 0;
  for (const [index, given] of steps.entries()) {
    const cause = await act[given.kind](given);
    await expect
      .poll(async () => (await stored()).some(({ outcome }) => outcome === 'running'), { interval: 5 })
      .toBe(false);
    for (const { id, state } of await stored()) requests.find(({ approval_id }) => approval_id === id).state = state;

    const received = shop.calls().slice(checked);
    checked += received.length;
    const label = `step ${index}: ${JSON.stringify(given)}`;
    expect(received.length, label).toBeLessThanOrEqual(cause ? 1 : 0);
    const wasTried = given.kind === 'approve' || cause?.wasRetried;
    if (wasTried && cause.state === 'approved' && !received.length && shop.isUp())
      seen.add(`kept back: ${whyNotAllowed(cause)}`);
    if (!received.length) continue;
    expect(isDeepStrictEqual(received[0], cause.passed ?? cause.call), label).toBe(true);
    if (cause.call) expect(whyNotAllowed(cause), label).toBeUndefined();
    cause.hasRun = true;
    seen.add(cause.passed ? 'passed' : `ran with ${cause.stampers.length}${cause.wasRetried ? ', at a retry' : ''}`);
  }
  return seen;
}

onEachDatabase((database) => {
  test('whatever apps, people and the server do, it gets only what was passed or approved, and that once', async () => {
    const seed = Number(process.env.VITEST_SEED ?? SEED);
    const seen = await play(fc.sample(STEPS, { seed, numRuns: 1 })[0].flatMap(expand), database);
    // So that the steps can't come to test nothing. Another seed may miss some of these.
    if (seed === SEED) expect([...seen]).toEqual(expect.arrayContaining(SITUATIONS));
  });
});
