import { setTimeout } from 'node:timers/promises';
import { SCHEDULE } from '../audit/actor.ts';
import { revealInvisibles } from '../base/invisible.ts';
import type { Log } from '../base/log.ts';
import type { Language } from '../base/message.ts';
import { announceNext } from './announcements.ts';
import type { Approvals } from './approvals.ts';
import type { RequestKind } from './kinds.ts';
import { kindNamed } from './kinds.ts';
import type { Approval } from './requests.ts';

const TIMEOUT_MS = 10_000;
/** Slack takes one message a second. */
const PAUSE_MS = 1000;

/** Slack reads these three as markup. Chat apps that copy its format also read a bare @everyone. */
function escaped(text: string): string {
  return revealInvisibles(text)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('@', '@\u200B');
}

function textFor(
  { title, admin_name, token_name }: Approval,
  kind: RequestKind,
  page: string,
  language: Language,
): string {
  // As a link's label, a title can't hold a link of its own.
  const link = `<${page}|${escaped(title)}>`;
  const asker = `${escaped(admin_name)} (${escaped(token_name)})`;
  const { verb } = kind.wording[language];
  return language === 'ja' ? `${asker} が ${link} の${verb}を依頼しました` : `${asker} asks to ${verb} ${link}`;
}

export interface Webhook {
  url: URL;
  pageOf(approvalId: string): string;
  language(): Promise<Language>;
}

export async function announceRequests(
  approvals: Approvals,
  webhook: Webhook,
  log: Log,
  stop: AbortSignal,
): Promise<void> {
  const { url } = webhook;
  async function send(approval: Approval): Promise<void> {
    const kind = kindNamed(approvals.kinds, approval.kind);
    const text = textFor(approval, kind, webhook.pageOf(approval.id), await webhook.language());
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ text, unfurl_links: false, unfurl_media: false }),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
  }
  while (await setTimeout(PAUSE_MS, true, { signal: stop }).catch(() => false)) {
    // Only the reason: the URL is a secret.
    await announceNext(approvals, SCHEDULE, send).catch((error) =>
      log.warn({ reason: error.cause?.code ?? error.message.replace(url.href, '***') }, 'webhook not delivered'),
    );
  }
}
