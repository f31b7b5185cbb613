import { type Command, Option } from 'commander';
import type { CompanySettings } from '../accounts/company/settings.ts';
import type { Endpoint } from '../accounts/tokens/endpoints.ts';
import { OPERATOR } from '../audit/actor.ts';
import type { Blog } from '../blog/blog.ts';
import type { ServerEntry } from '../gateway/config/file.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { readCompanySettings } from './company-settings.ts';
import { printResult } from './output.ts';
import { checkServeFlags, type ServeFlags, withServeFlags } from './serve-flags.ts';
import { whenSignalled } from './signals.ts';

interface Served {
  endpoints: Endpoint[];
  company: CompanySettings | undefined;
  servers: ServerEntry[] | undefined;
}

const gatewayParts = () => import('./gateway-start.ts');

export function addServeCommand(program: Command): void {
  withServeFlags(blogCommand(program, 'serve', 'run the blog'))
    .addOption(
      new Option('--gateway <file>', 'also run the gateway, in front of the servers in this file').env('RINGI_GATEWAY'),
    )
    .action(({ gateway, ...flags }: ServeFlags & { gateway?: string }) =>
      start(flags, gateway ? ['blog', 'gateway'] : ['blog'], gateway),
    );
}

export function addGatewayCommand(program: Command): void {
  withServeFlags(
    blogCommand(program, 'gateway <file>', "put people's approval in front of the MCP servers in a file"),
  ).action((file: string, flags: ServeFlags) => start(flags, ['gateway'], file));
}

/** Everything that can be wrong is refused before a database is made. */
async function start(flags: ServeFlags, endpoints: Endpoint[], file: string | undefined): Promise<void> {
  checkServeFlags(flags);
  const company = readCompanySettings(process.env);
  const servers = endpoints.includes('gateway') ? await (await gatewayParts()).readGatewayFile(file ?? '') : undefined;
  return withBlog(flags, (blog) => serve(blog, flags, { endpoints, company, servers }), { create: true });
}

async function serve(blog: Blog, flags: ServeFlags, { endpoints, company, servers }: Served): Promise<void> {
  const { host, port, url, rateLimit, trustProxy, webhook } = flags;
  const [{ createLog }, { listen }, { startSetup }, { adminPaths }] = await Promise.all([
    import('../base/log.ts'),
    import('../server/listen.ts'),
    import('../accounts/people/setup.ts'),
    import('../web/paths.ts'),
  ]);
  const signalled = whenSignalled(['SIGINT', 'SIGTERM']);
  const log = createLog();
  const gateway = servers && (await (await gatewayParts()).openWithFlags(blog, servers, flags, log));
  const running = await listen(blog, {
    endpoints,
    gateway,
    host,
    port,
    publicUrl: url,
    webhook: webhook ? new URL(webhook) : undefined,
    company,
    rateLimit,
    trustedHops: trustProxy,
    log,
  });
  try {
    const code = await startSetup(blog, OPERATOR);
    const next = code
      ? `Create the first admin with this one-time link:\n${running.origin}${adminPaths.setup(code)}`
      : `The admin site is at ${running.origin}/admin`;
    const lines = [`Ringi is serving ${running.origin}${url ? ` on ${host} port ${running.port}` : ''}`, next];
    if (company)
      lines.push(
        `Register this redirect URI with your sign-in provider: ${running.origin}${adminPaths.companyCallback}`,
      );
    if (company?.isOnlyWay) lines.push('Passwords are off. If the provider fails, use ringi admin sign-in EMAIL.');
    if (gateway)
      lines.push(
        ...(await Promise.race([(await gatewayParts()).describe(gateway, running.origin), signalled.then(() => [])])),
      );
    printResult(lines.join('\n'));
    await signalled;
  } finally {
    await running.stop();
  }
}
