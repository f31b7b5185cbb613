// A message names people and the request's title. Notes and comments stay behind the sign-in.

import { revealInvisibles } from '../../base/invisible.ts';
import type { Language } from '../../base/message.ts';
import { shorten } from '../../base/text.ts';
import type { RequestEvent } from '../../db/tables/approvals.ts';
import type { RequestKinds } from '../kinds.ts';
import { kindNamed } from '../kinds.ts';
import { isStuck, nextStampers } from '../routes/progress.ts';
import { isTeam } from '../routes/route.ts';
import type { Announcement } from './outbox.ts';

const NAMES_LISTED = 5;
const NAME_LENGTH = 50;
const TITLE_LENGTH = 300;
const NOBODY_IS_NEXT: RequestEvent[] = ['approved', 'withdrawn', 'failed', 'unknown'];

/** Plain text. The title stands between `before` and `after`, and links to the request. */
export interface ChatMessage {
  before: string;
  title: string;
  after: string;
  url: string;
  /** Says who is next. */
  nextLine: string | undefined;
  openLabel: string;
}

type Words = Record<RequestEvent | 'narrowed' | 'next' | 'step' | 'others' | 'stuck' | 'separator' | 'open', string>;

const WORDS: Record<Language, Words> = {
  en: {
    asked: '{who} asks to {verb} {title}',
    fixed: '{who} made a fix, so the request to {verb} {title} starts its route again',
    narrowed: '{who} left some out, so the request to {verb} {title} starts its route again',
    stamped: '{who} stamped the request to {verb} {title}',
    reopened: 'Stamps were cleared from the request to {verb} {title}',
    commented: '{who} commented on the request to {verb} {title}',
    approved: '{who} approved the request to {verb} {title}',
    rejected: '{who} rejected the request to {verb} {title}',
    withdrawn: '{who} withdrew the request to {verb} {title}',
    failed: 'The request to {verb} {title} was approved, but failed',
    unknown: 'The request to {verb} {title} was approved, and it is unknown whether it took effect',
    next: 'Next{step}: {names}',
    step: ' (step {number} of {count})',
    others: '{names} and {count} more',
    stuck: 'Nobody can complete its route. An owner has to change that.',
    separator: ', ',
    open: 'Open the request',
  },
  ja: {
    asked: '{who} が {title} の{verb}を依頼しました',
    fixed: '{who} が修正したため、{title} の{verb}の依頼は承認ルートの最初からやり直しになります',
    narrowed: '{who} が一部を除外したため、{title} の{verb}の依頼は承認ルートの最初からやり直しになります',
    stamped: '{who} が {title} の{verb}の依頼に押印しました',
    reopened: '{title} の{verb}の依頼で、押印が取り消されました',
    commented: '{who} が {title} の{verb}の依頼にコメントしました',
    approved: '{who} が {title} の{verb}を承認しました',
    rejected: '{who} が {title} の{verb}の依頼を差し戻しました',
    withdrawn: '{who} が {title} の{verb}の依頼を取り下げました',
    failed: '{title} の{verb}は承認されましたが、失敗しました',
    unknown: '{title} の{verb}は承認されましたが、実行されたかどうか不明です',
    next: '次の担当{step}：{names}',
    step: '（{count}段階中{number}番目）',
    others: '{names} ほか{count}人',
    stuck: 'この承認ルートを完了できる人がいません。オーナーによる見直しが必要です。',
    separator: '、',
    open: '依頼を開く',
  },
};

function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

function shown(text: string, length = NAME_LENGTH): string {
  return shorten(revealInvisibles(text), length);
}

function nextLineOf({ notification: { event }, approval, progress }: Announcement, words: Words): string | undefined {
  if (!isTeam(progress.people) || NOBODY_IS_NEXT.includes(event)) return undefined;
  const isBackWithAsker = event === 'rejected' || (event === 'commented' && approval.state === 'rejected');
  if (isBackWithAsker) return fill(words.next, { step: '', names: shown(approval.admin_name) });
  if (event === 'commented' && approval.state !== 'pending') return undefined;
  if (isStuck(progress)) return words.stuck;
  const next = nextStampers(progress).map(({ name }) => shown(name));
  const listed = next.slice(0, NAMES_LISTED).join(words.separator);
  const names =
    next.length > NAMES_LISTED ? fill(words.others, { names: listed, count: next.length - NAMES_LISTED }) : listed;
  const count = progress.route.steps.length;
  return fill(words.next, {
    step: count > 1 ? fill(words.step, { number: progress.stamps.length + 1, count }) : '',
    names,
  });
}

export function chatMessageOf(
  announcement: Announcement,
  kinds: RequestKinds,
  url: string,
  language: Language,
): ChatMessage {
  const { notification, approval } = announcement;
  const { event, admin_name, token_name } = notification;
  const words = WORDS[language];
  const who = token_name === null ? shown(admin_name) : `${shown(admin_name)} (${shown(token_name)})`;
  const { wording, isFixNarrowing } = kindNamed(kinds, approval.kind);
  const { verb } = wording[language];
  const sentence = words[event === 'fixed' && isFixNarrowing ? 'narrowed' : event];
  const [before = '', after = ''] = sentence.split('{title}').map((half) => fill(half, { who, verb }));
  const title = shown(approval.title, TITLE_LENGTH);
  return { before, title, after, url, nextLine: nextLineOf(announcement, words), openLabel: words.open };
}
