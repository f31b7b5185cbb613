import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLog } from '../../base/log.ts';
import type { Language } from '../../base/message.ts';
import type { Blog } from '../../blog/blog.ts';
import { DEFAULT_RATE_LIMIT } from '../../guard/default-rate-limit.ts';
import { openInBrowser } from '../../host/terminal/browser.ts';
import { listen } from '../../server/listen.ts';
import { withBlog } from '../blog-command.ts';
import { printResult } from '../output.ts';
import { whenSignalled } from '../signals.ts';
import { ENGLISH } from './english.ts';
import { JAPANESE } from './japanese.ts';
import { seedDemo } from './seed.ts';

export interface DemoFlags {
  language?: Language;
  port: number;
  open: boolean;
}

function systemLanguage(): Language {
  return /^ja\b/.test(new Intl.DateTimeFormat().resolvedOptions().locale) ? 'ja' : 'en';
}

export async function runDemo(flags: DemoFlags): Promise<void> {
  // Closing the terminal must delete the blog too.
  const signalled = whenSignalled(['SIGINT', 'SIGTERM', 'SIGHUP']);
  const data = await mkdtemp(join(tmpdir(), 'ringi-demo-'));
  try {
    await withBlog({ data }, (blog) => serveDemo(blog, flags, signalled), { create: true });
  } finally {
    await rm(data, { recursive: true, force: true });
  }
}

async function serveDemo(blog: Blog, flags: DemoFlags, signalled: Promise<void>): Promise<void> {
  const contents = { en: ENGLISH, ja: JAPANESE }[flags.language ?? systemLanguage()];
  let isStopped = false;
  void signalled.then(() => {
    isStopped = true;
  });
  const demo = await seedDemo(blog, contents);
  if (isStopped) return;
  const running = await listen(blog, {
    host: '127.0.0.1',
    port: flags.port,
    demo,
    rateLimit: DEFAULT_RATE_LIMIT,
    trustedHops: 0,
    // A line for each request would scroll the link away.
    log: createLog().child({}, { level: 'warn' }),
  });
  try {
    const link = new URL(`/admin/demo?code=${demo.code}`, running.origin);
    printResult(contents.welcome(link.href));
    if (flags.open) await openInBrowser(link);
    await signalled;
  } finally {
    await running.stop();
  }
}
