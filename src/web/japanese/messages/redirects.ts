import type { REDIRECTS } from '../../../base/messages/redirects.ts';

export const REDIRECT_MESSAGES: Record<keyof typeof REDIRECTS, string> = {
  'redirect.bad_address': '/ で始まるパスでも、ウェブの URL でもありません。',
  'redirect.too_long': '上限の{limit}文字を超えています。',
  'redirect.own_page': 'この URL では、このブログのページが優先されます。',
  'redirect.leads_to_article': 'この URL は、すでに記事 {id} につながっています。',
  'redirect.leads_to_feed': 'この URL は、すでにフィードにつながっています。',
  'redirect.was_removed': 'このリダイレクトは管理画面で削除されています。',
  'redirect.not_live': '転送先の記事は公開されていません。',
  'redirect.refused': 'リダイレクトを追加できません。{reason}',
  'redirect.bad_target': '{text} は、公開中の記事やフィードの URL でも、記事 ID でもありません。',
};
