export const CORRECTION_PHRASES = {
  'Date and author': '日付と著者',
  'Date and author of “{title}”': '「{title}」の日付と著者',
  Date: '日付',
  Author: '著者',
  'In the blog’s time zone, {zone}.': 'ブログのタイムゾーン（{zone}）で入力します。',
  'If empty, it is dated when it goes live.': '空欄なら、公開した日時になります。',
  'The name below': '下に入力する名前',
  'Another name': 'その他の名前',
  'For someone who has no account. With no name here either, the article shows no author.':
    'アカウントのない人の名前です。ここも空欄なら、記事に著者は表示されません。',
  'A correction is waiting for approval. Another one ends it.':
    '承認待ちの訂正があります。新しく訂正すると、その依頼は失効します。',
  'A request to publish it is waiting. A correction ends it.':
    '承認待ちの公開依頼があります。訂正すると、その依頼は失効します。',
  'Importing again leaves what you correct alone.': '訂正した項目は、再インポートしても元に戻りません。',
  'Readers see these, so a correction has to be approved.': '読者に表示されるため、訂正には承認が必要です。',
  'Another author ends the article’s preview links.': '著者を変えると、この記事のプレビューリンクは無効になります。',
  'when it goes live': '公開した日時',
  'no author': '著者なし',
  '(a name, with no account)': '（アカウントのない名前）',
  'At present: {value}': '現在：{value}',
  'Once it is approved, readers see this on the article. Its text stays the same.':
    '承認されると、読者には次のように表示されます。本文は変わりません。',
  'Someone has corrected its date or author. Author: {author}. Date: {date}.':
    '日付または著者が訂正されています。著者：{author}、日付：{date}',
  'Its date or author was corrected before anyone decided, so this request is superseded.':
    '承認待ちの間に日付または著者が訂正されたため、この依頼は失効しました。',
  'A correction of its date or author is waiting for approval.': '日付・著者の訂正が承認待ちです。',
  'Review the correction': '訂正を確認',
  'Corrected the date': '日付を訂正',
  'Corrected the author': '著者を訂正',
};
