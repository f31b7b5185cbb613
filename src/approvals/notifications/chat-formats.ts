// The body that each chat app takes. In all of them, users' text can neither mention anyone nor become markup for a link.

import type { ChatMessage } from './wording.ts';

type Format = (message: ChatMessage) => object;

function lines(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n');
}

/** Chat apps make a mention of a bare @everyone. */
function withoutMentions(text: string): string {
  return text.replaceAll('@', '@\u200B');
}

/** They also make a link of a bare address, unless it is a link's label. */
function defused(text: string): string {
  return withoutMentions(text).replaceAll('://', ':\u200B//');
}

/** Slack and Google Chat both spell a link `<url|label>`. */
function withAngleLink({ before, title, after, url, nextLine }: ChatMessage, asText: (text: string) => string): string {
  const plain = (text: string): string => asText(defused(text));
  return lines(
    `${plain(before)}<${url}|${asText(withoutMentions(title))}>${plain(after)}`,
    nextLine && plain(nextLine),
  );
}

function slackText(message: ChatMessage): { text: string } {
  return {
    text: withAngleLink(message, (text) =>
      text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    ),
  };
}

const slack: Format = (message) => ({ ...slackText(message), unfurl_links: false, unfurl_media: false });

/** It refuses any key that it does not know, and its markup has no escapes, so brackets become their full-width forms. */
const googleChat: Format = (message) => ({
  text: withAngleLink(message, (text) => text.replaceAll('<', '＜').replaceAll('>', '＞')),
});

const discord: Format = ({ before, title, after, url, nextLine }) => {
  const plain = (text: string): string => defused(text).replace(/[\\*_~`|<>[\]#-]/g, '\\$&');
  return {
    // In angle brackets, an address gets no preview.
    content: lines(`${plain(before)}**${plain(title)}**${plain(after)}`, nextLine && plain(nextLine), `<${url}>`),
    allowed_mentions: { parse: [] },
  };
};

/** An Adaptive Card. A TextRun, unlike a TextBlock, reads no Markdown, but it does fill in `{{DATE(…)}}`. */
const teams: Format = ({ before, title, after, url, nextLine, openLabel }) => {
  const run = (text: string, weight = 'Default') => ({
    type: 'TextRun',
    text: text.replaceAll('{{', '{\u200B{'),
    weight,
  });
  const paragraphs = [[run(before), run(title, 'Bolder'), run(after)], [run(nextLine ?? '')]];
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: paragraphs
      .map((runs) => ({ type: 'RichTextBlock', inlines: runs.filter(({ text }) => text) }))
      .filter(({ inlines }) => inlines.length),
    actions: [{ type: 'Action.OpenUrl', title: openLabel, url }],
  };
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  };
};

/** By the path, since the hosts vary by region and tenant, and a relay has its own. */
const FORMATS: [path: RegExp, format: Format][] = [
  [/^\/services\//, slack],
  [/\/v1\/spaces\/[^/]+\/messages\/?$/, googleChat],
  [/\/api(\/v\d+)?\/webhooks\/[^/]+\/[^/]+\/?$/, discord],
  [/\/workflows\/[^/]+\/triggers\/|\/webhookb2\//, teams],
];

/** Any other address gets Slack's `text` alone, which the apps that copy Slack's format all take. */
export function bodyFor(webhook: URL, message: ChatMessage): object {
  const [, format = slackText] = FORMATS.find(([path]) => path.test(webhook.pathname)) ?? [];
  return format(message);
}
