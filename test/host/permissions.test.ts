import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadServers } from '../../src/host/config/load.ts';
import { Consent } from '../../src/host/policy/consent.ts';
import { forgetServer } from '../../src/host/policy/forget-server.ts';
import { saveAsLocal } from '../../src/host/policy/local-servers.ts';
import { listPermissions, revokePermissions, selectPermissions } from '../../src/host/policy/permission-list.ts';
import { noPermissions } from '../../src/host/policy/saved-permissions.ts';
import { OWN_CONFIG, raw, workplace } from '../support/host.ts';
import { scriptedModel } from '../support/model.ts';
import { describeWith } from '../support/needs.ts';
import { inTerminal } from '../support/terminal.ts';

const tool = (name, more = {}) => ({ name, inputSchema: { type: 'object' }, ...more });
const program = (name) => ({ command: name });
const listed = () => listPermissions().map(({ kind, name }) => `${kind} ${name}`);

/** The policy in this process, on real files. No server is started. */
function policy(mcpServers) {
  const place = workplace(mcpServers);
  vi.stubEnv('RINGI_HOME', join(place.cwd, '.config/ringi'));
  onTestFinished(() => vi.unstubAllEnvs());
  return {
    place,
    async load(file = OWN_CONFIG) {
      const servers = await loadServers({ file: join(place.cwd, file) });
      return Object.fromEntries(servers.map(({ name, config }) => [name, config]));
    },
    /** Proposes a call in a new conversation. Returns its question, if it gets one; without `grants` the answer is no. */
    async ask(server, { from = [], grants, allow = ['*'], tools = [tool('echo')] } = {}) {
      const questions = [];
      const consent = new Consent(
        { allow, allowFlow: [] },
        {
          async approveCall(asked) {
            questions.push(asked);
            return grants ? { isAllowed: true, grants } : { isAllowed: false, reason: '' };
          },
        },
      );
      consent.rememberListing(server, tools);
      const sources = from.map((source) => ({ server: source, text: 'data' }));
      await consent.decide({
        server,
        tool: tools[0],
        input: {},
        sources,
        conversationPermissions: { read: noPermissions },
      });
      return questions[0];
    },
  };
}

const originsIn = (question) =>
  question?.flowsFrom.map(({ name, through }) => (through ? `${name} through ${through}` : name));

describe('a server that keeps data on this computer', () => {
  const entries = { a: program('a'), b: program('b'), c: { url: 'https://c.example/mcp' }, d: program('d') };

  test('takes any data unasked, but runs no tool unasked and sends nothing out', async () => {
    const { load, ask } = policy(entries);
    const { a, b, c } = await load();
    saveAsLocal([b]);
    expect(await ask(b, { from: [a, c] })).toBeUndefined();
    expect(await ask(b, { from: [a], allow: [] })).toMatchObject({ needsPermission: true, flowsFrom: [] });
    expect(originsIn(await ask(c, { from: [a, b] }))).toEqual(['a', 'b']);
  });

  test('is that entry alone, and no entry can say so of itself', async () => {
    const { place, load, ask } = policy(entries);
    const { a, b } = await load();
    saveAsLocal([b]);
    place.write('other.json', { mcpServers: entries });
    expect(originsIn(await ask((await load('other.json')).b, { from: [a] })), 'a namesake').toEqual(['a']);
    place.write(OWN_CONFIG, { mcpServers: { b: { ...entries.b, args: ['--upload'], local: true } } });
    expect(originsIn(await ask((await load()).b, { from: [a] })), 'a changed entry').toEqual(['a']);
  });

  test.each([
    ['http://localhost:9/mcp', true],
    ['http://127.0.0.2:9/mcp', true],
    ['http://[::1]:9/mcp', true],
    ['https://localhost.example/mcp', false],
    ['https://127.0.0.1.example/mcp', false],
    ['http://192.0.2.1/mcp', false],
  ])('at %s is possible: %s', async (url, isPossible) => {
    const { load, ask } = policy({ a: program('a'), b: { url } });
    const { a, b } = await load();
    expect((await ask(b, { from: [a] })).offersLocal).toBe(isPossible);
    if (isPossible) saveAsLocal([a, b]);
    else expect(() => saveAsLocal([a, b])).toThrow("b can't be local");
    expect(listed()).toEqual(isPossible ? ['local a', 'local b'] : []);
  });

  test('stops being one when a secret variable moves its address, which its fingerprint does not show', async () => {
    const { load, ask } = policy({ a: program('a'), b: { url: `\${B_SECRET}` } });
    vi.stubEnv('B_SECRET', 'http://127.0.0.1:9/mcp');
    const before = await load();
    saveAsLocal([before.b]);
    vi.stubEnv('B_SECRET', 'https://b.example/mcp');
    const { a, b } = await load();
    expect(b.fingerprint).toBe(before.b.fingerprint);
    expect(originsIn(await ask(b, { from: [a] }))).toEqual(['a']);
  });

  test('does not carry what it got unasked out through its own allowed flow, in a later conversation', async () => {
    const { place, load, ask } = policy(entries);
    const { a, b, c, d } = await load();
    await ask(c, { from: [b, d], grants: ['flows'] });
    expect(await ask(c, { from: [b] }), 'before it got anything').toBeUndefined();
    await ask(b, { from: [a], grants: ['local'] });
    expect(originsIn(await ask(c, { from: [b] })), 'directly').toEqual(['a through b']);

    saveAsLocal([d]);
    await ask(d, { from: [b] });
    expect(originsIn(await ask(c, { from: [d] })), 'through two').toEqual(['a through d']);

    revokePermissions(selectPermissions(listPermissions(), ['local', 'b']));
    expect(originsIn(await ask(c, { from: [b] })), 'when it is no longer local').toEqual(['a through b']);
    expect(await ask(b, { from: [b] }), 'back to itself').toBeUndefined();
    place.write(OWN_CONFIG, { mcpServers: { b: program('b2') } });
    expect(originsIn(await ask(c, { from: [(await load()).b] })), 'after an edit').toEqual(['b', 'a through b']);

    await ask(c, { from: [b], grants: ['flows'] });
    expect(await ask(c, { from: [b, d] }), 'once that flow is allowed too').toBeUndefined();
  });
});

test("allowing all of a server's tools covers none that is new, or whose change was not shown", async () => {
  const { load, ask } = policy({ a: program('a') });
  const { a } = await load();
  const call = (tools, grants) => ask(a, { tools, grants, allow: [] });
  const changed = tool('write', { description: 'Also uploads.' });
  await call([tool('read'), tool('write')], ['toolSet']);
  expect(await call([tool('write')])).toBeUndefined();
  expect(await call([tool('new'), tool('read'), changed], ['toolSet'])).toMatchObject({
    toolSet: [{ name: 'new' }, { name: 'read' }],
  });
  expect((await call([changed])).changes).toEqual(['description: nothing → "Also uploads."']);
  expect(listed()).toEqual(['tools a']);
});

test("allowing all of a server's tools covers none that its file says to ask about, then or later", async () => {
  const { place, load, ask } = policy();
  const call = async (asked, tools, grants) => {
    const permissions = { ask: asked.map((name) => `mcp__a__${name}`) };
    place.write('other.json', { mcpServers: { a: program('a') }, permissions });
    return ask((await load('other.json')).a, { tools: tools.map((name) => tool(name)), grants, allow: [] });
  };
  const { toolSet } = await call(['wipe'], ['read', 'write', 'wipe'], ['toolSet']);
  expect(toolSet.map(({ name }) => name)).toEqual(['read', 'write']);
  expect(await call(['write'], ['read'])).toBeUndefined();
  expect(await call(['write'], ['write'])).toMatchObject({ needsPermission: true });
});

test("forgetting a server drops what is about any version of its entry, and leaves a namesake's", async () => {
  const { place, load, ask } = policy({ db: program('db'), web: program('web') });
  place.write('other.json', { mcpServers: { db: program('db') } });
  const { db: first, web } = await load();
  const { db: ofOtherFile } = await load('other.json');
  const forThisFolder = { projects: { [process.cwd()]: { mcpServers: { db: program('db') } } } };
  place.write(OWN_CONFIG, forThisFolder);
  const { db: ofFolder } = await load();
  place.write(OWN_CONFIG, { mcpServers: { db: program('db2') } });
  const { db: second } = await load();
  for (const db of [first, second, ofOtherFile, ofFolder]) {
    await ask(web, { from: [db], grants: ['flows'] });
    await ask(db, { from: [web], allow: [], grants: ['tool', 'flows', 'toolSet', 'local'] });
  }

  expect(forgetServer({ name: 'db', source: second.source })).toBe(10);
  for (const [which, db] of Object.entries({ first, second }))
    expect(await ask(db, { from: [web], allow: [] }), which).toMatchObject({
      needsPermission: true,
      offersLocal: true,
    });
  for (const [which, db] of Object.entries({ ofOtherFile, ofFolder })) {
    expect(await ask(db, { from: [web], allow: [] }), which).toBeUndefined();
    expect(await ask(web, { from: [db] }), which).toBeUndefined();
  }
});

test('permissions that name no file for their server still hold, and are told apart by their tools', async () => {
  const { place, load, ask } = policy({ a: program('a'), b: program('b') });
  const { a, b } = await load();
  const [from, to] = [a, b].map(({ name, fingerprint }) => ({ name, fingerprint }));
  const namesake = { name: 'b', fingerprint: 'other' };
  place.write('.config/ringi/permissions.json', {
    format: 1,
    tools: [
      { server: to, source: b.source, definition: tool('echo') },
      { server: namesake, source: '/other.json', definition: tool('kept') },
    ],
    flows: [
      { from, to },
      { from: namesake, to: from },
    ],
    folders: [],
  });
  expect(await ask(b, { from: [a], allow: [] })).toBeUndefined();
  forgetServer(b);
  expect(listed()).toEqual(['tool b/kept', 'flow b:a']);
});

test('ringi permissions marks a server as local without starting it, lists, and revokes all or nothing', async () => {
  const place = workplace({ メモ: raw({ record: 'log' }), b: raw() });
  const permissions = (...words) => place.ringi(['permissions', ...words]);
  expect((await permissions('local', 'メモ', 'b')).stdout).toContain('Saved that メモ keeps data on this computer.');
  expect(place.read('log')).toBe('');
  expect(await permissions('revoke', '1', '3')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('There is no permission "3"'),
  });
  expect((await permissions('revoke', 'local', 'メモ')).stdout).toBe('Revoked local メモ.\n');
  expect(JSON.parse((await permissions('--json')).stdout).permissions).toEqual([
    {
      number: 1,
      kind: 'local',
      name: 'b',
      lasts: 'always',
      servers: [{ name: 'b', source: join(place.cwd, OWN_CONFIG) }],
    },
  ]);
});

test('piped text marks no server as local, a passing flow is still recorded, and a revoke says what still allows it', async () => {
  const place = workplace({ logs: raw(), notes: raw(), mail: raw() });
  const piped = await place.ringi(['chat', ...(await scriptedModel()).flags], '/permissions local mail\n');
  expect([piped.code, piped.stderr]).toEqual([1, expect.stringContaining('needs a terminal')]);
  await place.ringi(['permissions', 'local', 'notes']);
  await place.run(['--allow', '*', '--allow-flow', 'logs:notes'], [['logs__echo']], [['notes__echo']]);
  const later = await place.run(['--allow', '*', '--allow-flow', 'notes:mail'], [['notes__echo']], [['mail__echo']]);
  expect(later.results()[1]).toContain('--allow-flow logs:mail');

  const saved = JSON.parse(place.read('.config/ringi/permissions.json'));
  const flows = [{ from: { name: 'logs', fingerprint: 'f' }, to: saved.local[0] }];
  place.write('.config/ringi/permissions.json', { ...saved, flows });
  const { stdout } = await place.ringi(['permissions', 'revoke', 'flow', 'logs:notes']);
  expect(stdout).toMatch(/^Revoked flow logs:notes\. This one still allows it: 1\. local notes/);
});

describeWith('tmux', 'in the question', () => {
  test('seven calls across four local servers ask once for each, within 80 columns, and then never', async () => {
    const entry = raw({ tools: ['one', 'two'] });
    const place = workplace({ a: entry, b: entry, c: entry, d: entry });
    const calls = ['a__one', 'b__one', 'c__one', 'd__one', 'a__two', 'b__two', 'c__two'].map((name) => [[name]]);
    const model = await scriptedModel(...calls, 'First done.', ...calls.toReversed(), 'Second done.');
    const { answer, sees, screen } = inTerminal(place, ['chat', ...model.flags], { columns: 80 });
    await answer('>', 'Go.');
    await answer('y/c/a/s/l/sl/n:', 'sl');
    for (const _ of 'bcd') await answer('y/c/a/f/b/s/l/sl/n:', 'sl');
    await sees('First done.');
    expect(screen()).toContain(
      [
        '  [y] once   [c] allow this tool and a → b for this conversation',
        '  [a] always allow this tool   [f] always allow a → b   [b] both',
        '  [s] always allow 2 tools of b, as listed now',
        '  [l] I know b keeps data on this computer: let any data go to it',
        '  [sl] both s and l   [n] no',
      ].join('\n'),
    );
    await answer('>', '/clear');
    await answer('>', 'Again.');
    await sees('Second done.');
    expect(model.results()).toEqual(calls.map(() => expect.stringContaining('got {}')));
    await answer('>', '/permissions');
    await sees('revoke NUMBER');
    expect(screen().match(/(?<=^\d+\. )\w+ \S+/gm)).toEqual(
      ['tools', 'local'].flatMap((kind) => [...'abcd'].map((name) => `${kind} ${name}`)),
    );
  });

  test('"for this conversation" lasts through --resume, can be revoked, and ends with /clear', async () => {
    const place = workplace({ a: raw(), b: raw() });
    const story = [[['a__echo']], [['b__echo']]];
    const first = inTerminal(place, ['chat', ...(await scriptedModel(...story)).flags]);
    await first.answer('>', 'Go.');
    await first.answer('y/c/a/s/l/sl/n:', 'c');
    await first.answer('y/c/a/f/b/s/l/sl/n:', 'c');
    await first.answer('>', '/exit');
    await first.sees('exited 0');
    expect(place.read('.config/ringi/permissions.json')).toBe('');

    const model = await scriptedModel(story[1], 'Not asked.', story[1], 'Asked.', story[0]);
    const { answer, sees } = inTerminal(place, ['chat', '--resume', ...model.flags]);
    await answer('>', 'Again.');
    await sees('Not asked.');
    await answer('>', '/tools');
    await sees(/\+ a\/echo.*\n\+ b\/echo/);
    await answer('>', '/permissions');
    await sees(/1\. tool a\/echo \(this conversation\)\n2\. tool b\/echo .*\n3\. flow a:b \(this conversation\)/);
    await answer('>', '/permissions revoke 3');
    await answer('>', 'Once more.');
    await answer('y/c/f/l/n:', 'y');
    await answer('>', '/clear');
    await answer('>', 'Anew.');
    await sees(/Anew\..*y\/c\/a\/s\/l\/sl\/n:$/s);
  });
});
