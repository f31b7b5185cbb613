/** The refusals and warnings that a person can meet. The first that matches is used, and a `{name}` matches any text. */
export const MESSAGES: Record<string, string> = {
  'The email or the password is wrong.': 'メールアドレスかパスワードが違います。',
  'The current password is wrong.': '現在のパスワードが違います。',
  'Too many failed attempts. Try again in {count} minutes.': '失敗が続いたため、{count}分後にもう一度お試しください。',
  'Too many failed attempts. Try again in 1 minute.': '失敗が続いたため、1分後にもう一度お試しください。',
  'A password needs {min} to {max} characters.': 'パスワードは{min}〜{max}文字にしてください。',
  'A password is one line, with no control characters.': 'パスワードに改行や制御文字は使えません。',
  '{text} is not an email address.': '{text} はメールアドレスではありません。',
  '{email} is already an admin.': '{email} はすでに管理者です。',
  'A name needs more than dots.': 'ドットだけの名前は使えません。',
  'Another admin has to disable you.': '自分自身は無効にできません。',
  'This blog already has an admin. Sign in instead.': 'このブログにはすでに管理者がいます。ログインしてください。',
  'This link is not the current one. Use the link that the server printed when it last started.':
    'このリンクは古くなっています。サーバーが最後に起動したときに表示したリンクを使ってください。',
  'This invitation was used or withdrawn, or has expired. Ask for a new one.':
    'この招待は使用済みか、取り消されたか、期限切れです。もう一度招待してもらってください。',
  'This form was not sent from {origin}, so it was ignored.': '{origin} 以外から送られたフォームは受け付けません。',
  'A form may be at most {size} MB.': 'フォームは {size} MB までです。',
  'The form could not be read. Send it again.': 'フォームを読み取れませんでした。もう一度送信してください。',
  'There is no page at this address.': 'このアドレスにはページがありません。',
  'There is no article {id}. Look up its id in the list of articles.': '記事 {id} はありません。',
  'There is no approval {id}. An article names its latest one.': '依頼 {id} はありません。',
  'Article {id} has no revision {number}. Its newest is {newest}.':
    '記事 {id} に第{number}版はありません。最新は第{newest}版です。',
  'Article {id} is in the trash. A person can restore it in the admin site.':
    '記事 {id} はごみ箱にあります。先に元に戻してください。',
  'The current revision of article {id} is {newest}, not {number}. Nothing was saved. Read revision {again}, and make your change on top of it.':
    '記事 {id} の最新は第{number}版ではなく第{newest}版です。保存されていません。最新の版を確認してから変更してください。',
  '{what} Its operator can find the cause in the log under error id {id}.':
    '{what}運用者はログのエラー ID {id} で原因を確認できます。',
  'This request is already {state}, so nothing was done.':
    'この依頼はすでに「{state}」のため、何も行われませんでした。',
  'What is live changed while you were reading. Look at the difference again.':
    '確認している間に公開中の版が変わりました。もう一度差分を確認してください。',
  'That time has passed. Choose a later one, or publish now.':
    'その日時は過ぎています。先の日時を選ぶか、今すぐ公開してください。',
  'There is no such time in that time zone.': 'そのタイムゾーンには存在しない日時です。',
  'Nothing is scheduled. It may have gone live.': '予約はありません。すでに公開された可能性があります。',
  'This article is already a draft.': 'この記事はすでに下書きです。',
  'This article is not in the trash.': 'この記事はごみ箱にありません。',
  'This preview link was revoked, or has expired.': 'このプレビューリンクは取り消されたか、期限切れです。',
  'Upload or remove its missing images first.': '先に、足りない画像をアップロードするか本文から外してください。',
  "Revision {number} can't go live. {reasons}": '第{number}版は公開できません。{reasons}',
  'The slug "{slug}" belongs to article {id}. Choose another slug before publishing.{rest}':
    'スラッグ "{slug}" は記事 {id} が使っています。公開の前に別のスラッグにしてください。{rest}',
  'The slug "{slug}" redirects to article {id}. Publishing this ends that redirect.':
    'スラッグ "{slug}" は記事 {id} への転送に使われています。公開すると転送されなくなります。',
  "The slug {slug} can't be used. Use lowercase ASCII letters, digits, - and _, and start with a letter or digit.":
    'スラッグ {slug} は使えません。半角の英小文字、数字、-、_ を使い、英字か数字で始めてください。',
  'No image has been uploaded for {paths}. Upload or remove it before publishing.':
    '{paths} の画像がアップロードされていません。公開の前にアップロードするか、本文から外してください。',
  'Images from {hosts} show as text until a person allows the host. Upload them instead.':
    '{hosts} の画像は、ホストを許可するまでテキストとして表示されます。',
  'The image at {urls} shows as text. Upload it, and use the URL that gives.':
    '{urls} の画像はテキストとして表示されます。アップロードして、その URL を使ってください。',
  'Readers would find no page at {links}. Link to a published article as /articles/SLUG.':
    'リンク先 {links} にページがありません。公開中の記事へは /articles/スラッグ でリンクします。',
  'The link {link} leads to no heading. An id is the heading in lower case, with - for spaces.':
    'リンク {link} に対応する見出しがありません。ID は見出しを小文字にし、空白を - にしたものです。',
  'A comment is never closed, so it hides the rest of the body. End it with -->.':
    'コメントが閉じられていないため、以降の本文が表示されません。--> で閉じてください。',
  'HTML shows as text: {places}. Use Markdown for it, or put it in backticks if it is meant to be read.':
    'HTML はテキストとして表示されます: {places}。Markdown で書くか、バッククォートで囲んでください。',
  'A ::: line that opens no known block shows as text: {places}. Use :::message, :::note or :::details.':
    'この ::: の行はテキストとして表示されます: {places}。:::message、:::note、:::details が使えます。',
  'Code in an unknown language is not coloured: {places}. Use a usual name such as ts or sh, or text.':
    '言語名が不明なコードには色が付きません: {places}。ts、sh、text などの名前を使ってください。',
  'A broken formula shows as its source: {places}. Mend it, or write a dollar sign as \\$.':
    '誤りのある数式はそのまま表示されます: {places}。数式を直すか、ドル記号を \\$ と書いてください。',
  'The {field} is over the limit of {limit} characters. Shorten it.': '{field}は{limit}文字までです。',
  'The {field} is empty. Write one.': '{field}を入力してください。',
  'The {field} holds a NUL character (U+0000). Remove it.':
    '{field}に NUL 文字（U+0000）が含まれています。取り除いてください。',
  'The body takes more than {seconds} s or 1 GB to read. Simplify it, or split it.':
    '本文の処理に{seconds}秒または 1 GB 以上かかります。簡単にするか、記事を分けてください。',
  'An article may have at most {count} topics. Drop some.': 'トピックは{count}個までです。',
  'An article may show at most {count} images. Split it.': '画像は1記事{count}枚までです。記事を分けてください。',
  'The topic {name} holds a comma. Give each topic apart.': 'トピック {name} にカンマは使えません。',
  'The topic {name} is only dots. Use a word.': 'ドットだけのトピック {name} は使えません。',
  'The cover_image {url} is not the URL of an uploaded image. Upload it first.':
    'カバー画像 {url} はアップロード済みの画像の URL ではありません。先にアップロードしてください。',
  'Send exactly one file.': 'ファイルを1つ選んでください。',
  'An image may be at most {size} MB. Scale it down.': '画像は {size} MB までです。縮小してください。',
  'An image may have at most {count} megapixels, all frames counted. Scale it down.':
    '画像は全フレーム合計で{count}メガピクセルまでです。縮小してください。',
  'This is not a PNG, JPEG, GIF, WebP or AVIF image, or it is damaged. Send one of those.':
    'PNG、JPEG、GIF、WebP、AVIF の画像ではないか、壊れています。',
  'The image is cut short or damaged. Send the whole file again.':
    '画像が途中で切れているか、壊れています。もう一度送ってください。',
  'This upload URL has been used, is older than {count} minutes, or lost its token. Call upload_image for a new one.':
    'このアップロード用 URL は使用済みか、発行から{count}分を過ぎたか、トークンが無効です。AI アプリに再発行を頼んでください。',
  'A revision shows this image, so it is kept.': 'この画像は記事の版で使われているため、削除できません。',
  'This form already made a token, which has since ended.':
    'このフォームで作成したトークンは、すでに無効になっています。',
  'This form already made a link, which has since ended.': 'このフォームで作成したリンクは、すでに無効になっています。',
  'This request was already answered, and that access has ended. Start again from the app.':
    'この要求には回答済みで、そのアクセス権はすでに無効です。アプリから接続をやり直してください。',
  'A token lasts 1 to {count} whole days.': '有効日数は1〜{count}の整数にしてください。',
  '{text} is not a host name, such as images.example.com.':
    '{text} はホスト名（例: images.example.com）ではありません。',
  '{text} is not a time zone, such as Asia/Tokyo.': '{text} はタイムゾーン（例: Asia/Tokyo）ではありません。',
  "The app's request can't be used: {reason}. Remove the server from the app, and add it again.":
    'アプリからの要求を処理できません（{reason}）。アプリからこのサーバーを削除し、登録し直してください。',
  "The app's request can't be used: {reason}.": 'アプリからの要求を処理できません（{reason}）。',
  'The server failed unexpectedly.': 'サーバーで予期しないエラーが起きました。',
  "The blog's database cannot be written to: its disk may be full. Nothing was saved.":
    'データベースに書き込めません。ディスクがいっぱいの可能性があります。保存されていません。',
  "The blog's database is not answering. Try again shortly, and read before you repeat a write.":
    'データベースが応答しません。しばらくしてから、保存されたかどうかを確かめてやり直してください。',

  // Parts of the messages above
  '{sample} on line {line}: {detail}; {rest}': '{sample}（{line}行目）: {detail}、{rest}',
  '{sample} on line {line}; {rest}': '{sample}（{line}行目）、{rest}',
  '{sample} on line {line}: {detail}': '{sample}（{line}行目）: {detail}',
  '{sample} on line {line}': '{sample}（{line}行目）',
  '{some}and {count} more': '{some}ほか{count}件',
  title: 'タイトル',
  body: '本文',
  summary: '概要',
  slug: 'スラッグ',
  topic: 'トピック',
  name: '名前',
  note: 'メモ',
  description: '説明',
  approved: '承認済み',
  rejected: '差し戻し',
  superseded: '失効',
  expired: '期限切れ',
};
