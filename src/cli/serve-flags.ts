import { type Command, Option } from 'commander';
import { EnglishRefusal } from '../base/refusal.ts';
import type { Location } from '../blog/open.ts';
import { DEFAULT_RATE_LIMIT } from '../guard/default-rate-limit.ts';
import { parsePublicUrl, wholeNumber } from './options.ts';

export interface ServeFlags extends Location {
  host: string;
  port: number;
  url?: URL;
  rateLimit: number;
  trustProxy: number;
  webhook?: string;
  maxProcesses: number;
  idleTimeout: number;
}

const COMPANY_HELP = `
Company sign-in (OpenID Connect) is set by variables alone:
  RINGI_OIDC_ISSUER, RINGI_OIDC_CLIENT_ID, RINGI_OIDC_CLIENT_SECRET
  RINGI_OIDC_DOMAINS  domains whose people join as writers, joined by commas
  RINGI_OIDC_NAME     the provider's name on the button
  RINGI_OIDC_ONLY     true switches passwords off`;

export function withServeFlags(command: Command): Command {
  return command
    .addOption(new Option('--host <address>', 'the address to listen on').env('RINGI_HOST').default('127.0.0.1'))
    .addOption(
      new Option('--port <number>', 'the port to listen on; 0 takes a free one')
        .env('RINGI_PORT')
        .argParser(wholeNumber(0, 65535))
        .default(3000),
    )
    .addOption(
      new Option('--url <public-url>', 'where people and apps reach it').env('RINGI_URL').argParser(parsePublicUrl),
    )
    .addOption(
      new Option('--rate-limit <number>', 'requests a minute for each token, and for each address without one')
        .env('RINGI_RATE_LIMIT')
        .argParser(wholeNumber(1, 1e9))
        .default(DEFAULT_RATE_LIMIT),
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
    .addOption(
      new Option('--max-processes <number>', 'how many local servers the gateway runs at once')
        .env('RINGI_MAX_PROCESSES')
        .argParser(wholeNumber(1, 10_000))
        .default(32),
    )
    .addOption(
      new Option('--idle-timeout <seconds>', 'when the gateway closes a connection that nobody uses')
        .env('RINGI_IDLE_TIMEOUT')
        .argParser(wholeNumber(1, 1e7))
        .default(900),
    )
    .addHelpText('after', COMPANY_HELP);
}

export function checkServeFlags(flags: ServeFlags): void {
  if (!flags.url && !['127.0.0.1', 'localhost', '::1'].includes(flags.host)) {
    throw new EnglishRefusal(
      `With --host ${flags.host}, also give --url: links and the Host check need the public address.`,
    );
  }
  // Not in an argument parser, whose error would print the URL, which is a secret.
  if (flags.webhook && !/^https?:$/.test(URL.parse(flags.webhook)?.protocol ?? ''))
    throw new EnglishRefusal('--webhook takes an http or https URL.');
}
