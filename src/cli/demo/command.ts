import { type Command, Option } from 'commander';
import { wholeNumber } from '../options.ts';
import type { DemoFlags } from './run.ts';

/** It takes no folder, database or address, and reads no variable of Ringi's, so it can't reach a real blog. */
export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('try a throwaway blog, with requests that wait for you')
    .addOption(new Option('--language <code>', "of the articles; by default, the system's").choices(['en', 'ja']))
    .addOption(
      new Option('--port <number>', 'the port to listen on; 0 takes a free one')
        .argParser(wholeNumber(0, 65535))
        .default(0),
    )
    .option('--no-open', "print the link, but don't open a browser")
    .action(async (flags: DemoFlags) => (await import('./run.ts')).runDemo(flags));
}
