export const FORM_PHRASES = {
  // After a form
  'Published. Readers can see it now.': '公開しました。',
  'The schedule is set.': '公開を予約しました。',
  'The schedule is cancelled.': '予約を解除しました。',
  'Unpublished. It is a draft again.': '公開を停止し、下書きに戻しました。',
  'That text is now the newest revision.': '選んだ版の内容を最新の版にしました。',
  'The article is moved to the trash.': '記事をごみ箱に移しました。',
  'Restored as a draft.': '下書きに戻しました。',
  'Erased for good.': '完全に削除しました。',
  'The image is uploaded.': '画像をアップロードしました。',
  'The image is deleted.': '画像を削除しました。',
  'Revoked. It no longer works.': '取り消しました。今後は使えません。',
  'The app is disconnected.': 'アプリの接続を解除しました。',
  'The account is disabled.': 'アカウントを無効にしました。',
  'The account is enabled.': 'アカウントを有効にしました。',
  'The role is changed.': '役割を変更しました。',
  'Images from that host now show.': 'ホストを許可しました。このホストの画像が表示されます。',
  'Images from that host no longer show.': 'ホストを削除しました。このホストの画像は表示されません。',
  'Your password is changed.': 'パスワードを変更しました。',
  'Your account is ready, and you are signed in.': 'アカウントを作成し、ログインしました。',
  'Your sign-in had ended, so nothing was sent. Check the form, and send it again.':
    'ログインの期限が切れていたため、送信されませんでした。内容を確認して、もう一度送信してください。',

  // Saving
  'Saving…': '保存中…',
  'Save, then review and publish': '保存し、確認して公開',
  'The form has text that is not saved, and this goes on without it. Go on?':
    '保存していない文章があります。この操作には反映されませんが、続けますか？',
  'This browser has unsaved text of this article, which is not in this revision.':
    'このブラウザーに、この記事の未保存の文章があります。この版には含まれていません。',
  'Publish without the text that you have not saved?': '保存していない文章を含めずに公開しますか？',
  'Go back to it': '編集に戻る',
  'This browser still has unsaved text from before the restore.':
    '版を戻す前の未保存の文章が、このブラウザーに残っています。',
  'Bring it back': 'フォームに戻す',
  'Throw it away': '破棄する',
  'There is no article {id}. It may have been erased.': '記事 {id} はありません。完全に削除された可能性があります。',
  'This article was erased while you were editing.': '編集中に、この記事は完全に削除されました。',
  'This article was moved to the trash while you were editing.': '編集中に、この記事はごみ箱に移されました。',
  'Your text is below, and you can save it as a new article.':
    '入力した文章は下に残っており、新しい記事として保存できます。',
  'Save as a new article': '新しい記事として保存',

  // Merging
  'Your text was merged with what others saved meanwhile:': '編集中に保存された次の変更を取り込みました。',
  'Someone saved revision {number} while you were editing, and you both changed the places below. Choose a version of each, and save. All other changes are already merged in the form.':
    '編集中に第{number}版が保存され、次の箇所で変更が重なりました。どちらを残すか選んで保存してください。それ以外の変更は、下のフォームに取り込み済みです。',
  'If you edit one of those places in the form, your edit is saved whichever you choose.':
    'その箇所をフォームで書き直した場合は、選択にかかわらず書き直した内容が保存されます。',
  'Keep mine': '自分の変更を残す',
  'Take theirs': '相手の変更を使う',
  'Nothing here': '（なし）',

  // The cover image
  'An image’s address, or what “Copy Markdown” gives.': '画像の URL か、「Markdown をコピー」した内容を貼り付けます。',
  'Choose or upload a cover': 'カバーを選ぶ・アップロードする',
  'Upload a cover': 'カバーをアップロード',
  'See all images': 'すべての画像を見る',

  // Find and replace
  Find: '検索',
  'Replace with': '置換後の文字列',
  'Next match': '次へ',
  'Previous match': '前へ',
  'Select all matches': 'すべて選択',
  'Match case': '大文字と小文字を区別',
  'Regular expression': '正規表現',
  'Whole words': '単語単位',
  Replace: '置換',
  'Replace all': 'すべて置換',
  Close: '閉じる',
  'Go to line': '行へ移動',
  Go: '移動',
  'Current match': '現在の一致箇所',
  'on line': '行番号',
  'Replaced the match on line $': '$行目を置換しました',
  'Replaced $ matches': '$件を置換しました',
};
