import { Argument, type Command, Option } from 'commander';
import { OPERATOR } from '../audit/actor.ts';
import { ROLES, type Role } from '../audit/roles.ts';
import type { Blog } from '../blog/blog.ts';
import type { Location } from '../blog/open.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { printResult, printTable } from './output.ts';
import { readPassword } from './password.ts';

type Flags = Location & { name?: string; role: Role; passwordStdin?: boolean };

const useCases = () => import('../accounts/people/admins.ts');

export function addAdminCommands(program: Command): void {
  const admin = program.command('admin').description('manage the people who can sign in, and their roles');

  blogCommand(admin, 'add <email>', 'add an admin')
    .option('--name <name>', 'the name that readers see (default: the part before @)')
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('owner'))
    .option('--password-stdin', 'read the password from standard input')
    .action(async (email: string, flags: Flags) => {
      const password = await readPassword(flags.passwordStdin);
      async function add(blog: Blog): Promise<void> {
        const added = await (await useCases()).addAdmin(blog, OPERATOR, {
          email,
          name: flags.name,
          role: flags.role,
          password,
        });
        printResult(`Added ${added.email}.`);
      }
      await withBlog(flags, add, { create: true });
    });

  blogCommand(admin, 'role <email>', "set an admin's role")
    .addArgument(new Argument('<role>', 'what they may do').choices(ROLES))
    .action((email: string, role: Role, flags: Flags) =>
      withBlog(flags, async (blog) => {
        await (await useCases()).changeRole(blog, OPERATOR, email, role);
        printResult(`${email} now has the role ${role}.`);
      }),
    );

  blogCommand(admin, 'password <email>', "set an admin's password, and sign them out everywhere")
    .option('--password-stdin', 'read the password from standard input')
    .action((email: string, flags: Flags) =>
      withBlog(flags, async (blog) => {
        const { changePassword } = await import('../accounts/people/passwords.ts');
        await (await useCases()).getAdmin(blog, OPERATOR, email);
        await changePassword(blog, OPERATOR, email, await readPassword(flags.passwordStdin));
        printResult(`Changed the password of ${email}.`);
      }),
    );

  blogCommand(admin, 'list', 'list the admins').action((flags: Flags) =>
    withBlog(flags, async (blog) => {
      const admins = await (await useCases()).listAdmins(blog, OPERATOR);
      printTable(
        ['EMAIL', 'STATE', 'ROLE', 'NAME'],
        admins.map(({ email, disabled_at, role, name }) => [email, disabled_at ? 'disabled' : 'active', role, name]),
      );
    }),
  );

  blogCommand(admin, 'disable <email>', "end an admin's access and revoke their tokens").action(
    (email: string, flags: Flags) =>
      withBlog(flags, async (blog) => {
        await (await useCases()).disableAdmin(blog, OPERATOR, email);
        printResult(`Disabled ${email}, and revoked their tokens.`);
      }),
  );

  blogCommand(admin, 'enable <email>', 'let a disabled admin sign in again').action((email: string, flags: Flags) =>
    withBlog(flags, async (blog) => {
      await (await useCases()).enableAdmin(blog, OPERATOR, email);
      printResult(`Enabled ${email}. Their old tokens stay revoked.`);
    }),
  );
}
