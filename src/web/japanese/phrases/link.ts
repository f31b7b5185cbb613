export const LINK_PHRASES = {
  'Link previews': 'リンクのプレビュー',
  'Link previews and images': 'リンクのプレビューと画像',
  'Link cards without a preview: {count}': 'プレビュー未取得のリンクカード：{count}件',
  'Link cards with a preview: {count}': 'プレビュー取得済みのリンクカード：{count}件',
  'Images on other hosts: {count}': '外部ホストの画像：{count}件',
  'Fetch them': '取り込む',
  'Save, and fetch them': '保存して取り込む',
  'Refresh the previews': 'プレビューを再取得',
  'Save, and refresh the previews': '保存してプレビューを再取得',
  'Fetching…': '取得中…',
  'The server contacts {hosts}, and wherever those redirect or keep their pictures.':
    'サーバーが {hosts} と、そのリダイレクト先や画像の配信元にアクセスします。',
  'It takes up to {seconds} s, and makes a new revision.': '最大{seconds}秒かかり、新しい版として保存されます。',
  'That ends the pending request.': '承認待ちの依頼は失効します。',
  'The pending request goes on with it, and any stamps have to be given again.':
    '承認待ちの依頼は新しい版に引き継がれ、押印は最初からやり直しになります。',
  'The pending request goes on with it, and any stamps have to be given again. It counts as your fix, so you cannot stamp it.':
    '承認待ちの依頼は新しい版に引き継がれ、押印は最初からやり直しになります。あなたの修正として扱われるため、自分では押印できなくなります。',
  'But if you have changed anything here, saving that ends the request.':
    'ただし、この画面で何か変更している場合は、その保存によって依頼は失効します。',
  'Other requests to publish or delete the article end.': 'この記事の公開や削除を求めるほかの依頼は失効します。',
  'Someone changed the same lines or field meanwhile, so your fix was not carried over. Copy what you still need.':
    '同じ行または項目がその間に変更されたため、入力中の修正は引き継がれていません。必要な部分をコピーしてください。',
  'Link cards that lose their preview': 'プレビューがなくなるリンクカード',
  'Last time, these could not be fetched, or only in part:':
    '前回、次のものは取得できなかったか、一部しか取得できませんでした。',
  'New or changed link previews': '追加・変更されたリンクのプレビュー',
  'Link previews that are new or changed since then: {count}': 'その後に追加・変更されたリンクのプレビュー：{count}件',
  'Fetched, and saved as a new revision.': '取得して、新しい版として保存しました。',
  'Some could not be fetched, and are listed below. The rest are saved as a new revision.':
    '一部は取得できませんでした（理由は下に表示しています）。取得できた分は新しい版として保存しました。',
  'Nothing new could be fetched. The reasons are listed below.':
    '新たに取得できたものはありません。理由は下に表示しています。',
  'There was nothing new to fetch.': '新たに取得するものはありませんでした。',
  'Fetched links and images': 'リンクと画像を取得',
};
