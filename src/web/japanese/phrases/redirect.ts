export const REDIRECT_PHRASES = {
  Redirects: 'リダイレクト',
  'A redirect sends readers from an address of your old site to the feed, or to an article while that is live.':
    '以前のサイトの URL に来た読者を、フィードまたは公開中の記事へ転送します。',
  'Old address': '以前の URL',
  'A path or a whole URL, such as /2020/hello.html or /?p=123.': 'パスまたは URL 全体（例：/2020/hello.html、/?p=123）',
  'Leads to': '転送先',
  '/articles/SLUG, an article’s id, or /feed.xml.': '/articles/スラッグ、記事 ID、または /feed.xml',
  'Add the redirect': 'リダイレクトを追加',
  'The feed': 'フィード',
  active: '有効',
  inactive: '無効',
  'Remove this redirect? Importing again does not bring it back.':
    'このリダイレクトを削除しますか？再インポートしても元には戻りません。',
  'The redirect is added.': 'リダイレクトを追加しました。',
  'The redirect is removed.': 'リダイレクトを削除しました。',
  'Added a redirect': 'リダイレクトを追加',
  'Removed a redirect': 'リダイレクトを削除',
};
