import type { ARTICLES } from '../../../base/messages/articles.ts';

export const ARTICLE_MESSAGES: Record<keyof typeof ARTICLES, string> = {
  'article.missing': '記事 {id} はありません。',
  'article.in_trash': '記事 {id} はごみ箱にあります。先に元に戻してください。',
  'article.not_in_trash': 'この記事はごみ箱にありません。',
  'article.too_many_topics': 'トピックは{count}個までです。',
  'article.too_many_images': '画像は1記事{count}枚までです。記事を分けてください。',
  'article.bad_cover': 'カバー画像 {url} はアップロード済みの画像の URL ではありません。先にアップロードしてください。',
  'article.bad_slug': 'スラッグ {slug} は使えません。半角の英小文字、数字、-、_ を使い、英字か数字で始めてください。',
  'revision.missing': '記事 {id} に第{number}版はありません。最新は第{newest}版です。',
  'topic.comma': 'トピック {name} にカンマは使えません。',
  'topic.only_dots': 'ドットだけのトピック {name} は使えません。',
  'save.stale':
    '記事 {id} の最新は第{number}版ではなく第{newest}版です。保存されていません。最新の版を確認してから変更してください。',
  'save.key_used':
    'この idempotency_key では、別の内容で記事 {id} が作成されています。その記事を更新するか、新しいキーを使ってください。',
  'save.body_and_edits': 'body と edits はどちらか一方だけを送ってください。',
  'save.empty': '変更する内容がありません。edits か、1つ以上の項目を送ってください。',
  'save.unchanged': '変更がないため、版は追加されませんでした。',
  'save.shrank':
    '本文が{before}文字から{after}文字に減りました。一部だけを送った場合、全文は第{number}版に残っています。',
  'body.too_slow': '本文の処理に{seconds}秒または 1 GB 以上かかります。簡単にするか、記事を分けてください。',
  'body.too_many_elements': '本文の Markdown の要素が{count}個を超えています。記事を分けてください。',
  'body.nested_html': 'HTML の入れ子が{count}段を超えています。閉じていないタグを閉じてください。',
  'body.nested_comments':
    '本文のコメントが、ほかのコメントやコードと入れ子になっています。1つずつ <!-- … --> で書いてください。',
  'body.unclosed_comment': 'コメントが閉じられていないため、以降の本文が表示されません。--> で閉じてください。',
  'body.dead_anchor': 'リンク {link} に対応する見出しがありません。ID は見出しを小文字にし、空白を - にしたものです。',
  'body.html': 'HTML はテキストとして表示されます：{places}。Markdown で書くか、バッククォートで囲んでください。',
  'body.container':
    'この ::: の行はテキストとして表示されます：{places}。：::message、：::note、：::details が使えます。',
  'body.language': '言語名が不明なコードには色が付きません：{places}。ts、sh、text などの名前を使ってください。',
  'body.formula': '誤りのある数式はそのまま表示されます：{places}。数式を直すか、ドル記号を \\$ と書いてください。',
  'place.on_line': '{sample}（{line}行目）',
  'place.with_detail': '{place}：{detail}',
  'place.more': 'ほか{count}件',
  'site.bad_language': '言語は {languages} のいずれかにしてください。',
  'site.bad_time_zone': '{text} はタイムゾーン（例：Asia/Tokyo）ではありません。',
  'backup.damaged': 'バックアップのデータベースが壊れています。何も復元されていません。',
  'backup.blog_not_empty':
    'このブログにはすでに管理者、記事、画像のいずれかがあります。新しい --data フォルダーか空の --database に復元してください。',
};
