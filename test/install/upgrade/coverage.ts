import { expect } from 'vitest';

/** Commander starts the line of each command and each option with two spaces. */
const commandsIn = (help) => help.slice(help.indexOf('\nOptions:')).match(/(?<=^ {2})(?!help )[a-z][\w-]*/gm) ?? [];
const flagsIn = (help) => (help.match(/^ {2}(-\w, )?--[\w-]+/gm) ?? []).flatMap((term) => term.trim().split(', '));

const helpOf = (release, command) => release.place().run([...command.split(' ').filter(Boolean), '--help']);

/** The flags of each command that has none under it, such as `admin add`. */
export async function readHelp(release, command = '') {
  const help = await helpOf(release, command);
  const names = commandsIn(help);
  if (!names.length) return { [command]: flagsIn(help) };
  const flags = {};
  for (const name of names) Object.assign(flags, await readHelp(release, `${command} ${name}`.trim()));
  return flags;
}

export function expectAllUsed({ commandLines, calledTools }, help, tools) {
  expect(Object.keys(help), 'the commands in --help').toEqual(expect.arrayContaining(['serve', 'admin add', 'issues']));
  expect(tools.size, 'the tools of the blog and the small servers').toBe(12 + 3 + 4);

  const realLines = commandLines.filter((line) => !line.endsWith('--help'));
  const wasRun = (command) => realLines.some((line) => `${line} `.startsWith(`${command} `));
  const unusedCommands = Object.keys(help).filter((command) => !wasRun(command));
  const unusedTools = [...tools.keys()].filter((name) => !calledTools.has(name));
  expect({ unusedCommands, unusedTools }).toEqual({ unusedCommands: [], unusedTools: [] });
}

export async function expectSameFlags(release, oldHelp) {
  for (const [command, flags] of Object.entries(oldHelp)) {
    expect(flagsIn(await helpOf(release, command)), command).toEqual(expect.arrayContaining(flags));
  }
}

export function expectSameInputs(tools, oldTools) {
  for (const [name, old] of oldTools) {
    const { properties = {}, required = [] } = tools.get(name).inputSchema;
    const oldInputs = Object.keys(old.inputSchema.properties ?? {});
    expect(Object.keys(properties), `the inputs of ${name}`).toEqual(expect.arrayContaining(oldInputs));
    expect(old.inputSchema.required ?? [], `what ${name} requires`).toEqual(expect.arrayContaining(required));
  }
}
