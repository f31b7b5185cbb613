export const STYLE_PHRASES = {
  'House style': '表記ルール',
  'Change the house style': '表記ルールを変更する',
  'Changed the house style': '表記ルールを変更',
  'AI apps read the rules and terms before they write. Each save is checked against the terms. A finding never blocks anything.':
    'AI アプリは、執筆の前にルールと用語を読みます。保存のたびに用語をチェックしますが、指摘があっても保存や公開はできます。',
  'The team’s rules': '執筆ルール',
  'Free text, up to {limit} characters: tone, structure, what to leave out.':
    '文体、構成、書いてはいけないことなどを、{limit}文字まで自由に書けます。',
  Terms: '用語',
  'Terms saved: {count}.': '用語は全部で{count}件です。',
  'One to a line, as wrong → right, up to {limit}. You can also use -> or a tab, so two columns of a spreadsheet can be pasted.':
    '1行に1つ、「誤 → 正」の形で{limit}件まで書けます。区切りは -> やタブでもよいので、表計算ソフトの2列をそのまま貼り付けられます。',
  'The guide for AI apps has room for the first {listed} of the {count} terms. Saving checks them all.':
    'AI アプリ向けのガイドには、{count}件のうち先頭の{listed}件が載ります。保存時にはすべてをチェックします。',
  'Ways to write a term': '用語の書き方',
  'Finds the word, but not within a longer one such as サーバント.':
    '単語を検出します。「サーバント」のような別の語の一部は除きます。',
  'Finds any other case or width, such as Github.': '「Github」など、大文字・小文字や全角・半角の違いを検出します。',
  'A regular expression, with its group.': '正規表現です。グループも使えます。',
  'The note after # is shown with the finding.': '# のあとのメモは、指摘と一緒に表示されます。',
  'Add terms from prh files': 'prh のファイルから用語を追加',
  'They are added when you save. Choose a file together with those that it imports.':
    '保存すると追加されます。imports で参照しているファイルも、まとめて選んでください。',
  'Choose the files again.': 'ファイルを選び直してください。',
  'Check Japanese for common slips': '日本語のよくある誤りをチェックする',
  'Half-width katakana, full-width letters and digits, doubled punctuation and particles, unclosed brackets, invisible characters, サーバ beside サーバー, and words such as 出来る that are usually in kana.':
    '半角カタカナ、全角英数字、句読点や助詞の重なり、かっこの閉じ忘れ、見えない文字、「サーバ」と「サーバー」の混在、「出来る」などひらがなが一般的な語を指摘します。',
  'Saved. Terms added: {added}. In the list already: {known}.':
    '保存しました。追加した用語は{added}件、登録済みの用語は{known}件です。',
  'Not taken from the files: {count}': 'ファイルから取り込まなかったもの：{count}件',
  'As it is saved now': '現在保存されている内容',
  'There are no rules yet. An owner can write them.': 'ルールはまだありません。オーナーが設定できます。',
  'There are no terms yet.': '用語はまだありません。',
  'Japanese checks': '日本語のチェック',
  'They are switched off.': '無効になっています。',
  'Style findings': '表記の指摘',
  'Style findings on changed lines': '変更箇所の表記チェック',
  'Go to line {line}': '{line}行目へ移動',
  'Line {lines}': '{lines}行目',
  'Lines {lines}': '{lines}行目',
  '{count} times': '{count}か所',
  '(remove it)': '（削除）',
  '{count} more are not listed.': 'ほかに{count}か所あります。',
  'Read the house style': '表記ルールを見る',
};
