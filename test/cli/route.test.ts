import { expect, test } from 'vitest';
import { newLocation, PASSWORD } from '../support/blog.ts';
import { locationFlags, ringi } from '../support/command.ts';

async function start() {
  const where = locationFlags(await newLocation());
  const run = (...args) => ringi([...args, ...where], { input: PASSWORD });
  await run('admin', 'add', 'chief@example.com', '--password-stdin');
  for (const [name, role] of [
    ['sato', 'editor'],
    ['aoki', 'writer'],
  ])
    await run('admin', 'add', `${name}@example.com`, '--role', role, '--password-stdin');
  return run;
}

test('the route is shown and set, and a change of people that breaks it is reported', async () => {
  const run = await start();
  expect((await run('admin', 'list')).stdout).toMatch(
    /aoki\S+ +active +writer.*chief\S+ +active +owner.*sato\S+ +active +editor/s,
  );
  expect((await run('route')).stdout).toBe('1. editor\nThe person who asks may stamp a step.\n');

  const set = await run('route', 'Editor', 'Sato@example.com，aoki@example.com', '--not-requester');
  expect(set).toEqual({
    code: 0,
    stdout: '1. editor\n2. aoki@example.com,sato@example.com\nThe person who asks stamps no step (--not-requester).\n',
    stderr: '',
  });
  expect((await run('route')).stdout).toBe(set.stdout);
  expect(await run('admin', 'role', 'sato@example.com', 'writer')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^Warning: The route needs the stamp of chief@example.com, who may not/),
  });
  await run('admin', 'disable', 'sato@example.com');
  expect((await run('admin', 'disable', 'aoki@example.com')).stderr).toMatch(
    /^Warning: No request can be approved.*step 2/,
  );
});

test('a command that cannot be meant changes nothing', async () => {
  const run = await start();
  for (const [args, reason] of [
    [['route', 'owner', 'owner'], 'Nobody could complete this route'],
    [['route', 'sato@example.com,', 'aoki@example.com'], 'without spaces'],
    [['route', '--not-requester'], 'Give the steps too'],
    [['admin', 'role', 'sato@example.com', 'boss'], 'writer, editor, owner'],
    [['admin', 'role', 'chief@example.com', 'editor'], 'is the last owner'],
    [['admin', 'disable', 'chief@example.com'], 'is the last owner'],
  ]) {
    expect(await run(...args), args.join(' ')).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  }
  expect((await run('route')).stdout).toMatch(/^1\. editor\nThe/);
});
