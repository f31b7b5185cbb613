import { appendFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../src/base/secrets.ts';
import { raw, sdk, textResult, workplace } from '../support/host.ts';
import { scriptedModel } from '../support/model.ts';
import { describeWith, scratchFolder } from '../support/needs.ts';
import { anthropicModel } from '../support/providers/anthropic.ts';
import { geminiModel } from '../support/providers/gemini.ts';
import { inTerminal } from '../support/terminal.ts';

const ALLOW = ['--allow', '*'];
const storedAs = (place, id) => `.config/ringi/conversations/${sha256(place.cwd).slice(0, 16)}/${id}.jsonl`;
const systemOf = ({ requests }) => requests.at(-1).messages[0].content;

test("conversations are listed by title, and chat resumes the last chat, not a script's run", async () => {
  const place = workplace({});
  await place.run([], 'From a script.');
  const model = await scriptedModel('First.', '**二番目**の答え\u001B[2J');
  const chat = (flags, typed) => place.ringi(['chat', ...model.flags, ...flags], typed);
  expect((await chat(['--resume'])).stderr).toContain('no chat yet. ringi conversations lists');
  await chat([], '障害の\u001B[2J原因は？\n対策は？\n');
  await place.run([], 'From a script.');

  expect((await place.ringi(['conversations'])).stdout).toMatch(
    /^ID +LAST USED +IN +TITLE\n(\S+) +\d{4}-\d\d-\d\d \d\d:\d\d +run +Go\.\n\S+ .* chat +障害の \[2J原因は？\n.* run +Go\.\n$/,
  );
  const { stderr } = await chat(['--resume'], '続き\n');
  expect(stderr).toContain('\n> 対策は？\n二番目の答え<U+001B>[2J\n');
  expect(model.requests.at(-1).messages).toHaveLength(6);
});

test('a conversation that is open is not resumed a second time, but can be traced', async () => {
  const place = workplace({});
  const model = await scriptedModel(null);
  place.start(['run', 'Go.', ...model.flags]);
  await expect.poll(() => model.requests).toHaveLength(1);
  expect(await place.run(['--resume'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('open in another Ringi'),
  });
  expect((await place.ringi(['trace'])).code).toBe(0);
});

test('a format 1 conversation that is longer than any string opens in little memory, and its results are whole', async () => {
  const place = workplace({ b: raw() }, { NODE_OPTIONS: '--max-old-space-size=256' });
  const file = join(place.cwd, storedAs(place, 'old'));
  place.write(storedAs(place, 'old'), '\n{"format":1}\n{"messages":[{"role":"user","content":"Go."}]}');
  const filler = Buffer.alloc(54e6, 'x');
  for (let number = 1; number <= 10; number++) {
    appendFileSync(file, '\n{"source":{"server":{"name":"a","fingerprint":"f"},"text":"');
    appendFileSync(file, filler);
    appendFileSync(
      file,
      `end of ${number}"}}\n{"steps":[{"type":"list","server":"a","kind":"tools","count":${number},"ms":1,"at":1}]}`,
    );
  }
  expect(statSync(file).size).toBeGreaterThan(2 ** 29);
  expect((await place.ringi(['trace'])).stdout).toContain('10 tools');
  const { results } = await place.run(
    ['--resume', ...ALLOW],
    [['read_more', { result: 7, offset: 54e6 }], ['b__echo']],
  );
  expect(results()).toEqual([expect.stringMatching(/^end of 7\n/), expect.stringContaining('--allow-flow a:b')]);
});

test("format 1's results can be read again once they are taken out, also after a crash halved a character", async () => {
  const place = workplace({});
  const exchange = (id) => ({
    messages: [
      { role: 'assistant', content: [{ type: 'tool-call', toolCallId: id, toolName: 'a__big', input: {} }] },
      {
        role: 'tool',
        content: [
          {
            type: 'tool-result',
            toolCallId: id,
            toolName: 'a__big',
            output: { type: 'text', value: id + 'あ'.repeat(3000) },
          },
        ],
      },
    ],
  });
  const lines = [
    { format: 1 },
    { messages: [{ role: 'user', content: 'Go.' }] },
    ...['one', 'two', 'three'].map(exchange),
  ];
  const cut = Buffer.from('\n{"messages":[{"role":"user","content":"あ').subarray(0, -1);
  place.write(
    storedAs(place, 'old'),
    Buffer.concat([Buffer.from(lines.map((line) => JSON.stringify(line)).join('\n')), cut]),
  );
  const { results } = await place.run(['--resume', '--context-window', '9000']);
  expect(results()[0]).toContain('call read_more with result 1 and offset 0');
  expect((await place.ringi(['conversations', 'result', '1'])).stdout).toBe(`one${'あ'.repeat(3000)}\n`);
});

test('the user sees a whole result, in chat and afterwards', async () => {
  const place = workplace({ a: raw({ tools: ['big', 'echo'], results: { echo: textResult('\u001B[2Jsmall') } }) });
  const model = await scriptedModel([['a__big']], [['a__echo']]);
  const typed = '/result\nGo.\n/results\n/result\n/result １\n/result 9\n/result x\n';
  const { stderr } = await place.ringi(['chat', ...model.flags, ...ALLOW], typed);
  expect(stderr).toMatch(
    /no result yet.*1\. a\/big, 233,019 characters.*\n2\. a\/echo, 9 characters.*\n<U\+001B>\[2Jsmall\n/s,
  );
  expect(stderr).toMatch(/あTHE END\n✗ There is no result 9\.\n✗ Write \/result/);
  expect((await place.ringi(['conversations', 'result', '1'])).stdout).toBe(
    `{"pages":9}\n${'あ'.repeat(233_000)}THE END\n`,
  );
});

describeWith('tmux', '/model', () => {
  test('goes on with another provider, and a wrong name changes nothing', async () => {
    const [claude, gemini] = [await anthropicModel({}, [['a__echo']], 'First.'), await geminiModel({}, 'Second.')];
    const place = workplace({ a: raw() }, { ...claude.env, ...gemini.env, GOOGLE_GEMINI_BASE_URL: gemini.origin });
    const typed = [
      'One.',
      '/model gpt',
      '/model',
      `/model ${gemini.flags[1]}`,
      'Two.',
      `/model ${claude.flags[1]}`,
      'Three.',
      '/usage',
    ];
    const { answer, sees, screen } = inTerminal(place, ['chat', ...claude.flags, ...ALLOW]);
    for (const line of typed) await answer('>', line);
    await sees(/PROVIDER:MODEL.*\nanthropic:\S+ at 127.*\ngoogle:\S+ at 127.*about \d+ of 200,000 tokens/s);
    expect(screen()).toMatch(/\nFirst\.\n.*\nSecond\.\n.*\nDone\.\n/s);
    expect([claude.refusals, gemini.refusals]).toEqual([[], []]);
    expect(JSON.stringify(gemini.requests[0])).toContain('echo got');
  });
});

describe('run --json', () => {
  test('prints only one object, with the answer and each call', async () => {
    const place = workplace({ a: raw({ tools: ['echo', 'wipe'] }), gone: { command: 'no-such-program' } });
    const { code, stdout } = await place.run(
      ['--json', '--allow', 'a/echo'],
      [['a__echo', { n: 1 }], ['a__wipe']],
      '答え',
    );
    expect([code, JSON.parse(stdout)]).toEqual([
      3,
      {
        answer: '答え',
        conversation: expect.stringMatching(/^\d{14}-/),
        model: 'openai-compatible:scripted',
        calls: [
          { server: 'a', tool: 'wipe', outcome: 'denied', reason: expect.stringContaining('--allow a/wipe') },
          { server: 'a', tool: 'echo', outcome: 'ok', arguments: { n: 1 }, result: 1 },
        ],
        findings: [expect.objectContaining({ server: 'gone', layer: 'launch', severity: 'error' })],
        usage: { input: 200, output: 14, cached: 0 },
        context: { tokens: expect.any(Number), window: 128_000 },
        error: null,
      },
    ]);
  });

  test('says why a run failed, and which calls it had made', async () => {
    const place = workplace({ a: raw() });
    const { code, stdout } = await place.run(['--json', ...ALLOW], [['a__echo']], 401);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      1,
      { answer: null, calls: [{ outcome: 'ok' }], error: { layer: 'model' } },
    ]);
    const early = JSON.parse((await place.ringi(['run', '--json', 'Go.'])).stdout);
    expect(early).toMatchObject({ conversation: null, error: { message: 'No model is set up.' } });
  });
});

test('an @ that matches nothing is named, and sent as text; an email address is left alone', async () => {
  const model = await scriptedModel();
  const prompt = '@README.md と @nn:notes://readme を a@example.com に';
  const { code, stderr } = await workplace({ n: sdk() }).ringi(['run', prompt, ...model.flags]);
  expect([code, model.requests[0].messages.at(-1).content]).toEqual([0, prompt]);
  expect(stderr).toMatch(/Nothing is attached for "@README\.md", "@nn:notes:\/\/readme":.*these servers: n\./s);
});

describe("the user's instructions", () => {
  test('come from their own file, the folder and --system, which lasts through --resume', async () => {
    const place = workplace({});
    place.write('.config/ringi/AGENTS.md', '\uFEFF敬語で。\r\n短く。\r\n');
    place.write('AGENTS.md', ' \n');
    place.write('CLAUDE.md', 'Use pnpm.');
    const first = await place.run(['--system', 'Be brief.']);
    expect(systemOf(first)).toMatch(/:\n敬語で。\n短く。\n.*CLAUDE\.md:\nUse pnpm\.\n.*:\nBe brief\.$/s);
    expect(first.stderr).toMatch(/^Using the instructions in \S+ringi\/AGENTS\.md and CLAUDE\.md\./);

    place.write('AGENTS.md', 'Use npm.');
    const second = systemOf(await place.run(['--resume']));
    expect([second.includes('pnpm'), second]).toEqual([false, expect.stringMatching(/Use npm\..*Be brief\.$/s)]);
    expect(systemOf(await place.run(['--no-instructions']))).not.toMatch(/敬語|npm|brief/);
  });

  test('follow a link to Markdown in the folder, and never one to its .env', async () => {
    const place = workplace({});
    place.write('.env', 'PASSWORD=swordfish');
    place.write('docs/agents.md', 'Use npm.');
    symlinkSync('.env', join(place.cwd, 'AGENTS.md'));
    symlinkSync('docs/agents.md', join(place.cwd, 'CLAUDE.md'));
    const system = systemOf(await place.run([]));
    expect([system.includes('swordfish'), system.includes('Use npm.')]).toEqual([false, true]);
  });

  test("leave out a folder's file that is a link to elsewhere, or is not UTF-8, and say so", async () => {
    const [place, elsewhere] = [workplace({}), join(scratchFolder(), 'private.md')];
    appendFileSync(elsewhere, 'PRIVATE KEY');
    symlinkSync(elsewhere, join(place.cwd, 'AGENTS.md'));
    place.write('CLAUDE.md', Buffer.from([0x8c, 0x68, 0x8c, 0xea]));
    const outcome = await place.run([]);
    expect([outcome.code, systemOf(outcome)]).toEqual([0, expect.not.stringContaining('PRIVATE')]);
    expect(outcome.stderr).toMatch(
      /AGENTS\.md is a link, and not to a \.md file in this folder.*CLAUDE\.md is not UTF-8\. It is not used/s,
    );
  });
});
