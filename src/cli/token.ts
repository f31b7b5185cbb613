import { type Command, Option } from 'commander';
import { ENDPOINT_PATHS, type Endpoint } from '../accounts/tokens/endpoints.ts';
import { OPERATOR } from '../audit/actor.ts';
import { MAX_ID } from '../base/paging.ts';
import type { Location } from '../blog/open.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { wholeNumber } from './options.ts';
import { printResult, printTable } from './output.ts';

interface AddFlags extends Location {
  name: string;
  days: number;
  scope: 'read' | 'write';
  for: Endpoint;
}

const useCases = () => import('../accounts/tokens/tokens.ts');

export function addTokenCommands(program: Command): void {
  const token = program.command('token').description('manage the tokens with which AI apps connect');

  blogCommand(token, 'add <email>', 'issue a token for an admin, and print it')
    .option('--name <name>', 'what it is for; reviewers see this', 'Command line')
    .option('--days <number>', 'how long it lasts', Number, 90)
    .addOption(
      new Option('--scope <scope>', 'write may also draft, or call tools that write')
        .choices(['read', 'write'])
        .default('write'),
    )
    .addOption(new Option('--for <endpoint>', 'where it works').choices(Object.keys(ENDPOINT_PATHS)).default('blog'))
    .action((email: string, flags: AddFlags) =>
      withBlog(flags, async (blog) => {
        printResult(await (await useCases()).issueToken(blog, OPERATOR, { ...flags, email, endpoint: flags.for }));
      }),
    );

  blogCommand(token, 'list', 'list the tokens').action((flags: Location) =>
    withBlog(flags, async (blog) => {
      const tokens = await (await useCases()).listTokens(blog, OPERATOR);
      printTable(
        ['ID', 'ADMIN', 'SCOPE', 'STATE', 'EXPIRES', 'LAST USED', 'NAME'],
        tokens.map(({ id, admin_email, endpoint, scope, state, expires_at, last_used_at, name }) => [
          String(id),
          admin_email,
          // Not a column of its own, which would move the ones that scripts read.
          endpoint === 'blog' ? scope : `${endpoint}:${scope}`,
          state,
          expires_at.slice(0, 10),
          last_used_at ? `${last_used_at.slice(0, 16)}Z` : 'never',
          name,
        ]),
      );
    }),
  );

  blogCommand(token, 'revoke', 'revoke a token')
    .argument('<id>', 'its ID in token list', wholeNumber(1, MAX_ID))
    .action((id: number, flags: Location) =>
      withBlog(flags, async (blog) => {
        await (await useCases()).revokeToken(blog, OPERATOR, id);
        printResult(`Revoked token ${id}.`);
      }),
    );
}
