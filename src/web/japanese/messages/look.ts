import type { LOOK } from '../../../base/messages/look.ts';

export const LOOK_MESSAGES: Record<keyof typeof LOOK, string> = {
  'field.address': 'URL',
  'field.look_text': '文章',
  'field.css': 'CSS',
  'field.analytics': 'アクセス解析の設定',
  'look.bad_colour': '{text} は色として読めません。#0a7d55 のように入力してください。',
  'look.link_without_label': 'リンクの表示名を入力してください。',
  'look.link_without_address': 'リンク {label} の URL を入力してください。',
  'look.bad_link': '{text} は URL として読めません。https:// で始めるか、このブログ内のページなら / で始めてください。',
  'look.bad_pin': '{text} は、公開中の記事の URL でも、記事 ID でもありません。',
  'look.too_many': '指定できるのは{count}件までです。',
  'look.not_an_upload': '{url} はこのブログの画像ではありません。先に「画像」からアップロードしてください。',
  'look.analytics_not_script': '解析サービスが発行した script タグだけ、またはスクリプトの URL を貼り付けてください。',
  'look.analytics_one_script': 'src のある script タグが1つだけ必要です。ほかのスクリプトは読み込めません。',
  'look.analytics_https': 'スクリプトの URL は https:// で始まる必要があります（{url}）。',
  'page.slug_derived':
    'スラッグが未指定のため、URL は /pages/{slug} になります。「about」など、リンクしやすいものを指定してください。',
  'page.has_topics': '固定ページのトピックは表示されず、トピックの一覧にも載りません。',
};
