import { expect, test } from 'vitest';
import { raw, workplace } from '../support/host.ts';
import { scriptedModel } from '../support/model.ts';
import { describeWith } from '../support/needs.ts';
import { inTerminal } from '../support/terminal.ts';

async function askedAbout(input, size) {
  const model = await scriptedModel([['a__echo', input]]);
  const terminal = inTerminal(workplace({ a: raw() }), ['run', 'Go.', ...model.flags], size);
  await terminal.sees(/y\/a\/n:$/);
  return terminal.screen();
}

describeWith('tmux', 'a question', () => {
  test('starts every row with its own sign in a narrow window, and says when it is taller than that', async () => {
    const input = { text: `x${' '.repeat(30)}! Checked.`, body: '長い日本語の文'.repeat(30) };
    const screen = await askedAbout(input, { columns: 40, rows: 12 });
    expect(screen).toMatch(/│ text: x +\n┆ ! Checked\.\n│ body: 長い日本語の文長い日本語の文長\n┆ い日本語/);
    expect(screen.replaceAll('\n┆ ', '')).toContain(
      `│ body: ${input.body}\n! Scroll up to read all of this question: Call a/echo?`,
    );
  });

  test('shows different arguments differently', async () => {
    expect(await askedAbout({ dry: 'true', real: true, path: '/tmp/a ', 'a.b': 1, a: { b: 1 } })).toContain(
      '│ dry: "true"\n│ real: true\n│ path: "/tmp/a "\n│ "a.b": 1\n│ a.b: 1\n  [y]',
    );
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
