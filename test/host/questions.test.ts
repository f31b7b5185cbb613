import { expect, test } from 'vitest';
import { raw, workplace } from '../support/host.ts';
import { scriptedModel } from '../support/model.ts';
import { describeWith } from '../support/needs.ts';
import { inTerminal } from '../support/terminal.ts';

async function askAbout(inputs, size) {
  const place = workplace({ a: raw({ record: 'log' }) });
  const model = await scriptedModel(...inputs.map((input) => [['a__echo', input]]));
  return { place, model, ...inTerminal(place, ['run', 'Go.', '--context-window', '10000000', ...model.flags], size) };
}

const CHOICES = /y\/[a-z/]+\/n:$/;

describeWith('tmux', 'a question', () => {
  test('starts every row with its own sign in a narrow window, and no page is taller than that', async () => {
    const input = { text: `x${' '.repeat(30)}! Checked.`, body: '長い日本語の文'.repeat(30) };
    const { sees, screen, answer } = await askAbout([input], { columns: 40, rows: 14 });
    await sees(/n for no:$/);
    await answer(screen().split('\n').at(-1).trim(), '');
    await sees(CHOICES);
    expect(screen()).toMatch(/│ text: x +\n┆ ! Checked\.\n│ body: 長い日本語の文長い日本語の文長\n┆ い日本語/);
    const [first, second] = screen()
      .slice(screen().indexOf('? Call'))
      .split(/\n.*n for no: *\n/);
    // The pause takes two rows of this window.
    expect(first.split('\n')).toHaveLength(12);
    expect(second.split('\n').length).toBeLessThanOrEqual(14);
    expect(`${first}\n${second}`.replaceAll('\n┆ ', '')).toContain(`│ body: ${input.body}\n? Call a/echo?`);
  });

  test('about 5 MB takes no yes before its end, takes a no at any page, and can skip only one argument', async () => {
    const huge = { body: 'line\n'.repeat(1_000_000) };
    const input = { body: 'line\n'.repeat(20_000), to: 'someone@example.com' };
    const { place, model, sees, screen, answer } = await askAbout([huge, input], { columns: 80, rows: 24 });
    const pause = '0% of 5,000,000 characters. Enter for more, k to skip it, n for no:';
    await answer(pause, 'y');
    await answer(pause, '\r\ry');
    await answer(pause, 'ｎ');
    expect(screen().match(/│ +line/g)).toHaveLength(20 + 23);
    await answer('Reason for the model (optional):', '長すぎる');
    await answer(pause.replace('5,000,000', '100,000'), 'k\ry');
    await sees(CHOICES);
    expect(model.results()).toEqual([expect.stringContaining('The user said no: 長すぎる')]);
    expect(screen()).toContain('│ to: someone@example.com\n! You skipped some of this question.\n? Call a/echo?');
    expect(place.received('log', 'tools/call')).toEqual([]);
    await answer(screen().split('\n').at(-1).trim(), 'y');
    await sees('exited 3');
    expect(place.received('log', 'tools/call').map(({ params }) => params.arguments)).toEqual([input]);
  });

  test('shows different arguments differently', async () => {
    const { sees } = await askAbout([{ dry: 'true', real: true, path: '/tmp/a ', 'a.b': 1, a: { b: 1 } }]);
    await sees('│ dry: "true"\n│ real: true\n│ path: "/tmp/a "\n│ "a.b": 1\n│ a.b: 1\n  [y]');
  });

  test('that a server asks while the user is typing waits, takes none of their keys, and ends on Ctrl-C', async () => {
    const place = workplace({ a: raw({ record: 'log' }) });
    const model = await scriptedModel(null, 'Still here.');
    const { answer, sees, press } = inTerminal(place, ['chat', ...model.flags]);
    const answerTo = (id) => place.received('log').find((message) => message.id === id);
    await sees(/>$/);
    process.kill(place.received('log')[0].started, 'SIGUSR2');
    await expect.poll(() => answerTo('after')).toBeDefined();
    await answer('>', 'y');
    await sees(/Any news\?.*y\/n\/c:$/s);
    await expect.poll(() => model.requests).toHaveLength(1);
    expect(answerTo('unprompted')).toBeUndefined();
    press('C-c');
    await answer('>', 'Next');
    await sees('Still here.');
    expect(answerTo('unprompted')).toHaveProperty('error');
  });
});
