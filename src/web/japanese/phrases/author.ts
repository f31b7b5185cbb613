export const AUTHOR_PHRASES = {
  'Changed a profile': 'プロフィールを変更',

  // The form
  'Public profile': '公開プロフィール',
  'Readers see it with your articles, and on your page: {link}': 'あなたの記事と著者ページ（{link}）に表示されます。',
  'Readers will see it once one of your articles is live.': 'あなたの記事が公開されると、読者に表示されます。',
  'A change has to be approved.': '変更には承認が必要です。',
  'These changes are waiting for approval.': 'この変更は承認待ちです。',
  'These changes were rejected. Edit them and ask again, or discard them.':
    'この変更は差し戻されました。修正してもう一度依頼するか、破棄してください。',
  'Nobody decided on these changes in time. Ask again, or discard them.':
    'この変更の依頼は期限切れになりました。もう一度依頼するか、破棄してください。',
  'Discard the changes': '変更を破棄',
  'Discard these changes, and keep your present profile?': 'この変更を破棄して、現在のプロフィールのままにしますか？',
  'Profile picture': 'プロフィール画像',
  'A square one fits best.': '正方形の画像がおすすめです。',
  'Remove the picture': '画像を外す',
  Biography: '自己紹介',
  'Plain text, up to {count} characters.': '{count}文字まで。Markdown は使えません。',
  'Links to other sites': '外部サイトへのリンク',
  'One on each line, up to {count}.': '1行に1つ、{count}件まで。',
  'Address of the page': '著者ページのアドレス',
  'What follows /authors/. If empty, it is made from your name. Earlier addresses keep working.':
    '/authors/ に続く部分です。空欄なら名前から作られます。変更しても、以前のアドレスから転送されます。',

  // The request
  'Once it is approved, readers see this profile with every article by {email}.':
    '承認されると、{email} のすべての記事にこのプロフィールが表示されます。',
  'Once it is approved, readers see this profile as soon as an article by {email} is live.':
    '承認されると、{email} の記事が公開された時点で、このプロフィールが表示されます。',
  'Before the change': '変更前',
  'After the change': '変更後',
  'No change': '変更なし',
  'Not set': '未設定',
  'Made from the name': '名前から作成',
  'This picture has been deleted.': 'この画像は削除されています。',
  'Whatever is spelled like {example} here is a character that readers can’t see.':
    '{example} のように表示されている箇所は、読者には見えない文字です。',

  // People
  'Clear profile': 'プロフィールを消去',
  'Remove their picture, biography and links? Their name and their articles stay.':
    'この人のプロフィール画像、自己紹介、リンクを消去しますか？名前と記事はそのまま残ります。',
};
