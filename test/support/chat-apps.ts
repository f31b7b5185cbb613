// Stand-ins for the webhooks of four chat apps. Each takes only the keys and sizes that its documentation gives.

import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { serveOnLoopback } from './http.ts';

const textRun = z.strictObject({
  type: z.literal('TextRun'),
  text: z.string().min(1),
  weight: z.enum(['Default', 'Bolder']),
});
const adaptiveCard = z.strictObject({
  $schema: z.literal('http://adaptivecards.io/schemas/adaptive-card.json'),
  type: z.literal('AdaptiveCard'),
  version: z.literal('1.2'),
  body: z.array(z.strictObject({ type: z.literal('RichTextBlock'), inlines: z.array(textRun).min(1) })).min(1),
  actions: z.array(z.strictObject({ type: z.literal('Action.OpenUrl'), title: z.string(), url: z.url() })),
});

const APPS = {
  slack: [
    '/services/T000/B000/secret',
    z.strictObject({
      text: z.string().min(1).max(40_000),
      unfurl_links: z.boolean().optional(),
      unfurl_media: z.boolean().optional(),
    }),
  ],
  googleChat: ['/v1/spaces/AAAA/messages?key=k&token=secret', z.strictObject({ text: z.string().min(1).max(4096) })],
  discord: [
    '/api/webhooks/123/secret',
    z.strictObject({
      content: z.string().min(1).max(2000),
      allowed_mentions: z.strictObject({ parse: z.array(z.string()) }).optional(),
    }),
  ],
  teams: [
    '/powerautomate/automations/direct/workflows/abc/triggers/manual/paths/invoke?sig=secret',
    z.strictObject({
      type: z.literal('message'),
      attachments: z.tuple([
        z.strictObject({
          contentType: z.literal('application/vnd.microsoft.card.adaptive'),
          contentUrl: z.null(),
          content: adaptiveCard,
        }),
      ]),
    }),
  ],
};

/** Gives its address, and the bodies that it has taken. */
export async function startChatApp(name) {
  const [path, schema] = APPS[name];
  const received = [];
  const { origin } = await serveOnLoopback(async (request, response) => {
    const { success, data } = schema.safeParse(await json(request));
    if (success) received.push(data);
    response.writeHead(success ? 200 : 400).end();
  });
  return { webhook: new URL(origin + path), received };
}
