import { type Command, Option } from 'commander';
import type { CompanySettings } from '../accounts/company/settings.ts';
import { OPERATOR } from '../audit/actor.ts';
import { EnglishRefusal } from '../base/refusal.ts';
import type { Blog } from '../blog/blog.ts';
import type { Location } from '../blog/open.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { readCompanySettings } from './company-settings.ts';
import { parsePublicUrl, wholeNumber } from './options.ts';
import { printResult } from './output.ts';

interface Flags extends Location {
  host: string;
  port: number;
  url?: URL;
  rateLimit: number;
  trustProxy: number;
  webhook?: string;
}

const COMPANY_HELP = `
Company sign-in (OpenID Connect) is set by variables alone:
  RINGI_OIDC_ISSUER, RINGI_OIDC_CLIENT_ID, RINGI_OIDC_CLIENT_SECRET
  RINGI_OIDC_DOMAINS  domains whose people join as writers, joined by commas
  RINGI_OIDC_NAME     the provider's name on the button
  RINGI_OIDC_ONLY     true switches passwords off`;

export function addServeCommand(program: Command): void {
  blogCommand(program, 'serve', 'run the blog')
    .addOption(new Option('--host <address>', 'the address to listen on').env('RINGI_HOST').default('127.0.0.1'))
    .addOption(
      new Option('--port <number>', 'the port to listen on; 0 takes a free one')
        .env('RINGI_PORT')
        .argParser(wholeNumber(0, 65535))
        .default(3000),
    )
    .addOption(
      new Option('--url <public-url>', 'where people reach the blog').env('RINGI_URL').argParser(parsePublicUrl),
    )
    .addOption(
      new Option('--rate-limit <number>', 'requests a minute for each token, and for each address without one')
        .env('RINGI_RATE_LIMIT')
        .argParser(wholeNumber(1, 1e9))
        .default(240),
    )
    .addOption(
      new Option('--trust-proxy <hops>', 'how many reverse proxies add to X-Forwarded-For')
        .env('RINGI_TRUST_PROXY')
        .argParser(wholeNumber(0, 10))
        .default(0),
    )
    .addOption(
      new Option('--webhook <url>', 'post notifications to Slack, Google Chat, Discord or Teams').env('RINGI_WEBHOOK'),
    )
    .addHelpText('after', COMPANY_HELP)
    .action((flags: Flags) => {
      if (!flags.url && !['127.0.0.1', 'localhost', '::1'].includes(flags.host)) {
        throw new EnglishRefusal(
          `With --host ${flags.host}, also give --url: links and the Host check need the public address.`,
        );
      }
      // Not in an argument parser, whose error would print the URL, which is a secret.
      if (flags.webhook && !/^https?:$/.test(URL.parse(flags.webhook)?.protocol ?? ''))
        throw new EnglishRefusal('--webhook takes an http or https URL.');
      const company = readCompanySettings(process.env);
      return withBlog(flags, (blog) => serve(blog, flags, company), { create: true });
    });
}

async function serve(blog: Blog, flags: Flags, company: CompanySettings | undefined): Promise<void> {
  const { host, port, url, rateLimit, trustProxy, webhook } = flags;
  const [{ createLog }, { listen }, { startSetup }, { adminPaths }] = await Promise.all([
    import('../base/log.ts'),
    import('../server/listen.ts'),
    import('../accounts/people/setup.ts'),
    import('../web/paths.ts'),
  ]);
  // The handlers stay on: npm passes Ctrl-C on, so one press can arrive twice.
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const running = await listen(blog, {
    host,
    port,
    publicUrl: url,
    webhook: webhook ? new URL(webhook) : undefined,
    company,
    rateLimit,
    trustedHops: trustProxy,
    log: createLog(),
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
    printResult(lines.join('\n'));
    await signalled;
  } finally {
    await running.stop();
  }
}
