import { Argument, type Command, Option } from 'commander';
import { OPERATOR } from '../audit/actor.ts';
import { ROLES, type Role } from '../audit/roles.ts';
import type { Blog } from '../blog/blog.ts';
import type { Location } from '../blog/open.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { arePasswordsOff } from './company-settings.ts';
import { parsePublicUrl } from './options.ts';
import { printResult, printTable } from './output.ts';
import { readPassword } from './password.ts';
import { warnAboutRoute } from './route.ts';

type Flags = Location & { name?: string; role: Role; passwordStdin?: boolean; password?: boolean; url?: URL };

const useCases = () => import('../accounts/people/admins.ts');

export function addAdminCommands(program: Command): void {
  const admin = program.command('admin').description('manage the people who can sign in, and their roles');

  blogCommand(admin, 'add <email>', 'add an admin')
    .option('--name <name>', 'the name that readers see (default: the part before @)')
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('owner'))
    .option('--password-stdin', 'read the password from standard input')
    .addOption(new Option('--no-password', 'for someone who uses company sign-in').conflicts('passwordStdin'))
    .action(async (email: string, flags: Flags) => {
      const needsPassword = flags.passwordStdin || (flags.password && !arePasswordsOff(process.env));
      const password = needsPassword ? await readPassword(flags.passwordStdin) : undefined;
      async function add(blog: Blog): Promise<void> {
        const added = await (await useCases()).addAdmin(blog, OPERATOR, {
          email,
          name: flags.name,
          role: flags.role,
          password,
        });
        printResult(`Added ${added.email}${needsPassword ? '' : ', with no password'}.`);
        await warnAboutRoute(blog);
      }
      await withBlog(flags, add, { create: true });
    });

  blogCommand(admin, 'role <email>', "set an admin's role")
    .addArgument(new Argument('<role>', 'what they may do').choices(ROLES))
    .action((email: string, role: Role, flags: Flags) =>
      withBlog(flags, async (blog) => {
        await (await useCases()).changeRole(blog, OPERATOR, email, role);
        printResult(`${email} now has the role ${role}.`);
        await warnAboutRoute(blog);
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
        if (arePasswordsOff(process.env))
          printResult('It opens nothing while RINGI_OIDC_ONLY is set. To get in now, use ringi admin sign-in.');
      }),
    );

  blogCommand(admin, 'sign-in <email>', 'print a one-time link that needs no password and no provider')
    .addOption(
      new Option('--url <public-url>', 'where people reach the blog').env('RINGI_URL').argParser(parsePublicUrl),
    )
    .action((email: string, flags: Flags) =>
      withBlog(flags, async (blog) => {
        const { makeSignInLink, SIGN_IN_LINK_MINUTES } = await import('../accounts/people/sign-in-links.ts');
        const { adminPaths } = await import('../web/paths.ts');
        const path = adminPaths.signInLink(await makeSignInLink(blog, OPERATOR, email));
        const what = flags.url ? 'this link' : "this path at the blog's address";
        printResult(`Open ${what} within ${SIGN_IN_LINK_MINUTES} minutes. It works once.`);
        printResult((flags.url?.origin ?? '') + path);
      }),
    );

  blogCommand(admin, 'unlink <email>', "forget an admin's company account, and sign them out everywhere").action(
    (email: string, flags: Flags) =>
      withBlog(flags, async (blog) => {
        const { unlinkCompanyAccount } = await import('../accounts/company/links.ts');
        printResult(
          (await unlinkCompanyAccount(blog, OPERATOR, email))
            ? `Unlinked ${email}. The next company account that signs in with that email is linked.`
            : `${email} has no linked company account.`,
        );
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
        await warnAboutRoute(blog);
      }),
  );

  blogCommand(admin, 'enable <email>', 'let a disabled admin sign in again').action((email: string, flags: Flags) =>
    withBlog(flags, async (blog) => {
      await (await useCases()).enableAdmin(blog, OPERATOR, email);
      printResult(`Enabled ${email}. Their old tokens stay revoked.`);
    }),
  );
}
