export const SETTINGS_PHRASES = {
  'Name of the blog': 'ブログ名',
  Description: '説明',
  'Language of the public site': '公開サイトの言語',
  'Time zone': 'タイムゾーン',
  'Image hosts': '画像ホスト',
  'An image on another host shows only if that host is listed here. The host learns who reads the article, and can change the picture after you approved it.':
    '外部ホストの画像は、ここに登録したホストのものだけが表示されます。ホストは誰が記事を読んだかを知ることができ、承認後に画像を差し替えることもできます。',
  Host: 'ホスト',
  Allow: '許可する',
  'No other host is allowed.': '許可している外部ホストはありません。',
};
