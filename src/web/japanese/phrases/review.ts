export const REVIEW_PHRASES = {
  // Requests
  'What is asked for': '依頼の内容',
  'Asked by {who}': '依頼者：{who}',
  'Waiting requests': '承認待ちの依頼',
  '{place} of {count} waiting': '承認待ち {count}件中 {place}件目',
  '← Previous': '← 前へ',
  'Next →': '次へ →',
  'Keys: j next · k previous · a, then Enter: approve · r note · e fix':
    'キー：j 次へ · k 前へ · a → Enter 承認 · r メモ · e 修正',
  'Review the latest request': '最新の依頼を確認',
  'Start reviewing': '順に確認する',
  'Nothing is waiting for a decision.': '承認待ちの依頼はありません。',
  Earlier: 'これまでの依頼',
  'Approving moves the article to the trash. Readers lose it, and a person can restore it.':
    '承認すると記事はごみ箱に移り、読者には見えなくなります。あとで元に戻せます。',
  'Approving makes the article a draft. Readers lose it, and any schedule ends.':
    '承認すると記事は下書きに戻り、読者には見えなくなります。公開予約も解除されます。',
  'Approving makes revision {number} public at {url} on {time}.':
    '承認すると、{time} に第{number}版が {url} で公開されます。',
  'Approving makes revision {number} public at {url} at once.':
    '承認すると、すぐに第{number}版が {url} で公開されます。',
  'The time that was asked for has passed.': '依頼された公開日時は過ぎています。',
  'Nobody decided within 7 days, so this request expired.':
    '7日以内に承認も差し戻しもされなかったため、この依頼は期限切れになりました。',
  'The article changed before anyone decided, so this request is superseded.':
    '承認待ちの間に記事が変わったため、この依頼は失効しました。',
  'Its subject changed before anyone decided, so this request is superseded.':
    '承認待ちの間に対象が変わったため、この依頼は失効しました。',
  'Approved by {name} on {time}.': '{time} に{name}が承認しました。',
  'Rejected by {name} on {time}.': '{time} に{name}が差し戻しました。',
  'It was fixed first, as revision {number}.': '承認時の修正は第{number}版として保存されています。',
  'Their fix is kept as a draft, revision {number}.':
    '差し戻し時の修正は、下書きの第{number}版として保存されています。',
  'It goes live on {time}.': '{time} に公開されます。',
  'It went live on {time}.': '{time} に公開されました。',
  'Its schedule was cancelled on {time}, so it did not go live.':
    '{time} に予約が解除されたため、公開されませんでした。',
  'Another revision took its place on {time}, so it did not go live.':
    '{time} に別の版に置き換えられたため、公開されませんでした。',
  'A newer revision was saved before anyone decided, so this request is superseded.':
    '承認待ちの間に新しい版が保存されたため、この依頼は失効しました。',
  'The article was published before anyone decided, so this request is superseded.':
    '承認待ちの間に記事が公開されたため、この依頼は失効しました。',
  'The article became a draft before anyone decided, so this request is superseded.':
    '承認待ちの間に記事が下書きに戻ったため、この依頼は失効しました。',
  'The article was moved to the trash before anyone decided, so this request is superseded.':
    '承認待ちの間に記事がごみ箱に移されたため、この依頼は失効しました。',
  'The token that asked was revoked, so this request is superseded.':
    '依頼に使われたトークンが取り消されたため、この依頼は失効しました。',
  'The app that asked was disconnected, so this request is superseded.':
    '依頼したアプリの接続が解除されたため、この依頼は失効しました。',
  'The person who asked was disabled, so this request is superseded.':
    '依頼者が無効にされたため、この依頼は失効しました。',
  '{name} rejected this very text on {time}.': 'これと同じ本文を、{time} に{name}が差し戻しています。',
  '{name} rejected the same request on {time}.': 'これと同じ依頼を、{time} に{name}が差し戻しています。',
  'Due {time}': '期限 {time}',
  'Expires {time}': '{time} まで有効',
  'Revision {number} goes live on {time}, even if this request is rejected or still waiting.':
    'この依頼が承認待ちのままでも、差し戻されても、第{number}版は {time} に公開されます。',
  'Newer work that is not published goes to the trash too, up to revision {number}.':
    '未公開の新しい原稿（第{number}版まで）も、一緒にごみ箱に移ります。',
  'The article has been erased.': 'この記事は完全に削除されています。',
  'What you typed was not sent. Copy what you still need.':
    '入力した内容は送信されていません。必要な部分をコピーしてください。',
  'Fix a typo': '誤字を直す',
  'Approve with my fix': '修正して承認',
  'Your text is saved as a new revision. If you reject, it stays a draft for the asker.':
    '修正は新しい版として保存されます。差し戻した場合は、下書きとして依頼者に渡ります。',
  Note: 'メモ',
  'Note (optional)': 'メモ（任意）',
  Reject: '差し戻す',
  Approve: '承認する',

  // Reviewing a revision
  'Preview of revision {number}': '第{number}版のプレビュー',
  'Changes from the live revision, {number}': '公開中の第{number}版からの変更',
  'Every field, all new to readers': '新しく公開されるすべての項目',
  '{count} unchanged lines': '変更のない{count}行',
  Unchanged: '変更なし',
  'This is not the newest revision, which is {newest}.': 'これは最新の版（第{newest}版）ではありません。',
  'Revision {number} goes live on {time}.': '第{number}版は {time} に公開されます。',
  'If you publish now, it will then replace this one.': '今すぐ公開しても、その時点でこの版と入れ替わります。',
  'This ends that schedule only if you publish it.':
    'その予約が解除されるのは、この版を承認または公開した場合だけです。',
  'Worth a look': '確認ポイント',
  'line {line}': '{line}行目',
  'Looks like a credential': '認証情報らしき文字列',
  'Invisible characters': '見えない文字',
  'New links to other sites': '新しい外部リンク',
  'New links within the blog': '新しいブログ内リンク',
  'Images that are new here, and public in another article': 'ほかの記事で公開済みで、この記事に新しく加わる画像',
  'Public, but not on the page: link definitions and unused footnotes':
    '表示されずに公開されるもの：リンク定義、未使用の脚注',
  'Public, but not on the page: table rows with too many cells': '表示されずに公開されるもの：セルが多すぎる表の行',
  'Public, but not on the page: titles of links and images': '表示されずに公開されるもの：リンクや画像のタイトル',
  'Public, but not on the page: descriptions of images': '表示されずに公開されるもの：画像の代替テキスト',
  'Public, but not on the page: labels and addresses': '表示されずに公開されるもの：ラベル、アドレス',
  'Public, but not on the page: the first lines of code blocks': '表示されずに公開されるもの：コードブロックの開始行',
  'Public, whatever the picture shows: the source of diagrams': '図のソース（図に描かれない部分も公開されます）',
  'Public, whatever the page shows: formulas that can hide text':
    'テキストを隠せる数式（表示されない部分も公開されます）',
  'Addresses and hidden text that are live already': 'すでに公開されているリンク先と隠れたテキスト',
  'Images on other hosts': '外部ホストの画像',
  '(not allowed: shows as text)': '（未許可：テキストとして表示）',
  '(readers will load it)': '（読者のブラウザーが読み込みます）',
  'Images that become public': '新しく公開される画像',
  'Open the image': '画像を開く',
  'Private notes, which readers do not get': '本文中の非公開メモ（読者には表示されません）',
  'No new links or images, and no hidden text, private notes, invisible characters or credentials were found.':
    '新しいリンクや画像、隠れたテキスト、非公開メモ、見えない文字、認証情報は見つかりませんでした。',
  'The rest are in the text below.': '残りは下の本文で確認してください。',
};
