import { AUDIT_PHRASES } from './phrases/audit.ts';
import { AUTHOR_PHRASES } from './phrases/author.ts';
import { BATCH_PHRASES } from './phrases/batch.ts';
import { COMMENT_PHRASES } from './phrases/comment.ts';
import { CORRECTION_PHRASES } from './phrases/correction.ts';
import { DEMO_PHRASES } from './phrases/demo.ts';
import { ENDPOINT_PHRASES } from './phrases/endpoint.ts';
import { FIX_PHRASES } from './phrases/fix.ts';
import { FORM_PHRASES } from './phrases/form.ts';
import { GATEWAY_PHRASES } from './phrases/gateway.ts';
import { LINK_PHRASES } from './phrases/link.ts';
import { LOOK_PHRASES } from './phrases/look.ts';
import { REDIRECT_PHRASES } from './phrases/redirect.ts';
import { REVIEW_PHRASES } from './phrases/review.ts';
import { ROUTE_PHRASES } from './phrases/route.ts';
import { SIGN_IN_PHRASES } from './phrases/sign-in.ts';
import { STYLE_PHRASES } from './phrases/style.ts';
import { VIEW_PHRASES } from './phrases/view.ts';

export const PHRASES = {
  ...FORM_PHRASES,
  ...AUDIT_PHRASES,
  ...REVIEW_PHRASES,
  ...ROUTE_PHRASES,
  ...COMMENT_PHRASES,
  ...SIGN_IN_PHRASES,
  ...GATEWAY_PHRASES,
  ...ENDPOINT_PHRASES,
  ...REDIRECT_PHRASES,
  ...CORRECTION_PHRASES,
  ...LOOK_PHRASES,
  ...DEMO_PHRASES,
  ...LINK_PHRASES,
  ...VIEW_PHRASES,
  ...AUTHOR_PHRASES,
  ...BATCH_PHRASES,
  ...FIX_PHRASES,
  ...STYLE_PHRASES,

  // Shared by several pages
  'Admin site': '管理画面',
  Articles: '記事',
  Approvals: '承認',
  Images: '画像',
  Topics: 'トピック',
  Trash: 'ごみ箱',
  Tokens: 'トークン',
  People: 'メンバー',
  'Audit log': '監査ログ',
  Settings: '設定',
  Account: 'アカウント',
  'View blog': 'ブログを見る',
  'Sign out': 'ログアウト',
  'Go to the admin site': '管理画面へ',
  Save: '保存',
  'Saved.': '保存しました。',
  Name: '名前',
  Email: 'メールアドレス',
  Revoke: '取り消す',
  Delete: '削除',
  Remove: '削除',
  Restore: '元に戻す',
  Copy: 'コピー',
  Copied: 'コピーしました',
  'More →': '続きを見る →',
  'None yet.': 'まだありません。',
  'Nothing matches.': '該当するものはありません。',
  'Article {id}': '記事 {id}',
  'Revision {number}': '第{number}版',
  'revision {number}': '第{number}版',
  'Open the article': '記事を開く',
  'See it live': '公開ページを見る',
  '{name} through the token “{token}”': '{name}（トークン「{token}」経由）',
  'That did not work': '処理できませんでした',
  'Not allowed': '許可されていません',
  'Not found': '見つかりません',
  'Nothing was changed': '変更されませんでした',
  'Another service failed': '外部サービスでエラーが起きました',
  'Too large': '大きすぎます',
  'Something went wrong': 'エラーが起きました',

  // States
  draft: '下書き',
  scheduled: '予約済み',
  published: '公開中',
  live: '公開中',
  private: '非公開',
  trashed: 'ごみ箱',
  pending: '承認待ち',
  approved: '承認済み',
  rejected: '差し戻し',
  superseded: '失効',
  expired: '期限切れ',
  withdrawn: '取り下げ',
  fixed: '修正して再依頼',
  stamped: '押印済み',
  revoked: '取り消し済み',
  disabled: '無効',

  // People
  writer: 'ライター',
  editor: '編集者',
  owner: 'オーナー',
  'Drafts, asks for review and comments.': '下書き、レビューの依頼、コメントができます。',
  'Also approves, and takes articles down.': '加えて、承認と公開の停止ができます。',
  'Also manages people, settings and the route.': '加えて、メンバー、設定、承認ルートを管理できます。',
  Role: '役割',
  'Role of {email}': '{email} の役割',
  'Change role': '役割を変更',
  'Readers see it on your articles.': '記事の著者名として表示されます。',
  Invite: '招待する',
  'Invited, until {time}': '招待中（{time} まで）',
  'Send them this link. It works once, for 7 days, and is shown only now.':
    'このリンクを相手に送ってください。7日以内に1回だけ使えます。再表示はできません。',
  Enable: '有効にする',
  Disable: '無効にする',
  'Disable this person, and revoke their tokens and preview links?':
    'このメンバーを無効にして、トークンとプレビューリンクを取り消しますか？',

  // Publishing
  'Revision {number} of “{title}”': '「{title}」第{number}版',
  'Saved by {who}': '保存者: {who}',
  'Time to publish': '公開日時',
  Schedule: '予約する',
  'Publish revision {number}': '第{number}版を公開',
  'What this revision changed': 'この版での変更',
  'What revision {number} changed': '第{number}版での変更',
  'Restore as the newest revision': 'この内容を最新の版にする',
  'Create a preview link': 'プレビューリンクを作成',
  'Anyone with this link can read this revision for 30 days. It is shown only this once.':
    'このリンクを知っている人は、30日間この版を読めます。再表示はできません。',
  'A preview link to revision {number} works until {time}.': '第{number}版のプレビューリンクが {time} まで有効です。',
  'A preview from {name}. Please do not pass the link on.':
    '{name} のプレビューです。このリンクは転送しないでください。',

  // Writing
  'New article': '新しい記事',
  'No articles yet. {connect}, or {write}.': 'まだ記事がありません。{connect}か、{write}ことができます。',
  'Connect an AI app': 'AI アプリを接続する',
  'write one': '自分で書く',
  'Words to find': '検索する語',
  Search: '検索',
  Status: '状態',
  'Any status': 'すべての状態',
  'readers see {number}': '公開中は第{number}版',
  Review: '確認する',
  Title: 'タイトル',
  Slug: 'スラッグ',
  Summary: '概要',
  'Cover image': 'カバー画像',
  Body: '本文',
  Preview: 'プレビュー',
  'Made from the title': 'タイトルから自動生成',
  'Separated by commas': 'カンマ区切り',
  'Add an image': '画像を追加',
  'You can also paste or drop one into the body.': '本文への貼り付けやドロップでも追加できます。',
  'Uploading…': 'アップロード中…',
  'Save draft': '下書きを保存',
  'Readers see nothing of it until it is published.': '公開するまで読者には表示されません。',
  'You are signed out. Your text is kept in this browser: save to sign in again.':
    'ログアウトされています。文章はこのブラウザーに残っています。保存を押してログインし直してください。',
  'The server did not answer. Your text is kept in this browser.':
    'サーバーから応答がありません。文章はこのブラウザーに残っています。',
  'This browser has no room to keep your text. Save it before you leave.':
    'ブラウザーに文章を残す空きがありません。ページを離れる前に保存してください。',
  'Text that you had not saved is back in the form.': '保存されていなかった文章を復元しました。',
  'Discard it': '破棄する',
  'Not saved': '保存されていません',
  Revisions: '版の履歴',
  Changes: '変更点',
  'Recent activity': '最近の操作',
  'Restore as a draft': '下書きに戻す',
  'Review the request': '依頼を確認',
  'Review and publish revision {number}': '第{number}版を確認して公開',
  'Cancel the schedule': '予約を解除',
  Unpublish: '公開を停止',
  'Take this article away from readers?': 'この記事の公開を停止しますか？',
  'Move to trash': 'ごみ箱へ',
  'Move this article to the trash?': 'この記事をごみ箱に移しますか？',
  'The trash is empty.': 'ごみ箱は空です。',
  'Empty the trash': 'ごみ箱を空にする',
  'Erase these': 'これらを完全に削除',
  "Erase the articles on this page, with all their revisions? This can't be undone.":
    'このページの記事を、すべての版とともに完全に削除しますか？ 元には戻せません。',

  // Fixed pages
  page: '固定ページ',
  'New page': '固定ページを作成',
  'Articles or pages': '種類',
  'Articles and pages': '記事と固定ページ',
  'Only articles': '記事のみ',
  'Only fixed pages': '固定ページのみ',

  // Images and topics
  Image: '画像',
  Upload: 'アップロード',
  'Upload an image': '画像をアップロード',
  Uploaded: 'アップロードしました',
  'PNG, JPEG, GIF, WebP or AVIF, up to 10 MB. Its location data is removed.':
    'PNG、JPEG、GIF、WebP、AVIF（10 MB まで）。位置情報は取り除かれます。',
  'Tell your AI app that the image is in. It stays private until an article that shows it is published.':
    'アップロードが済んだことを AI アプリに伝えてください。この画像を使う記事が公開されるまで、画像は非公開です。',
  'Copy Markdown': 'Markdown をコピー',
  'Delete this image for good?': 'この画像を完全に削除しますか？',
  'Articles: {articles} ({published} published)': '{articles}件（うち公開中 {published}件）',
  'New name': '新しい名前',
  Rename: '名前を変更',

  // Tokens
  'A token lets an AI app read every draft and write new ones in your name. No token can publish.':
    'トークンを持つ AI アプリは、すべての下書きを読み、あなたの名前で下書きを書けます。公開はできません。',
  'Your new token': '新しいトークン',
  'Copy it now: it is shown only this once.': '今すぐコピーしてください。再表示はできません。',
  'For Claude Code, paste this into a terminal': 'Claude Code では、これをターミナルに貼り付けます',
  'For other apps: the URL (Streamable HTTP)': 'ほかのアプリでは、この URL（Streamable HTTP）と',
  'and the bearer token': 'この Bearer トークンを使います',
  May: '権限',
  'Read and draft': '閲覧と下書き',
  'Only read': '閲覧のみ',
  Days: '有効日数',
  'Create token': 'トークンを作成',
  'No tokens yet.': 'トークンはまだありません。',
  'until {time}': '{time} まで',
  'last used {time}': '最終使用 {time}',
  'never used': '未使用',
  'Revoke this token? Its app stops working.':
    'このトークンを取り消しますか？ 使っているアプリは接続できなくなります。',

  // Settings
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

  // Connecting apps
  Connect: '接続',
  'Connect an app': 'アプリを接続',
  '{app} asks to use this blog as {email}.': '{app} が、{email} としてこのブログを使う許可を求めています。',
  'Its name is published by {host}.': 'この名前は {host} が公開しているものです。',
  'The app chose this name itself.': 'この名前はアプリの自己申告です。',
  'Access goes to {host}.': 'アクセス権は {host} に渡されます。',
  'That is a program on this computer, and any program can use that name.':
    'これはこのコンピューター上のプログラムで、どのプログラムでも同じ名前を名乗れます。',
  'Go on only if you have just started this from that app.':
    '自分でいまそのアプリから接続を始めた場合にだけ続けてください。',
  'It may': '許可する操作',
  'Reading includes every draft. No app can publish.':
    '閲覧にはすべての下書きが含まれます。どのアプリも公開はできません。',
  Deny: '拒否する',
  'Go back to {host}': '{host} に戻る',
  'Under Connectors, choose Add custom connector, and give this URL':
    '「コネクタ」でカスタムコネクタを追加し、この URL を入力します',
  'Run this, then sign in with /mcp': 'これを実行し、/mcp でログインします',
  'Turn on developer mode under Apps, and create an app with this URL and OAuth':
    '「アプリ」で開発者モードを有効にし、この URL と OAuth でアプリを作成します',
  'Put this into .vscode/mcp.json': '.vscode/mcp.json に書きます',
  'Put this into ~/.cursor/mcp.json': '~/.cursor/mcp.json に書きます',
  'Run this': 'これを実行します',
  'Run this, then sign in with /mcp auth {name}': 'これを実行し、/mcp auth {name} でログインします',
  'For an app that can only start a local server': 'ローカルのサーバーしか起動できないアプリ向け',
  'a token': 'トークン',
  'Give an app the URL, and it sends you here to allow it. For a script, use {token}.':
    'アプリに URL を登録すると、許可の画面が開きます。スクリプトには{token}を使います。',
  'claude.ai, Claude Desktop’s connectors and ChatGPT call from the internet, so they need a public HTTPS address.':
    'claude.ai、Claude Desktop のコネクタ、ChatGPT はインターネット側から接続するため、インターネットから届く HTTPS のアドレスが必要です。',
  'Signing in from an app needs an HTTPS --url. Until then, use {token}.':
    'アプリからのログインには HTTPS の --url が必要です。それまでは{token}を使ってください。',
  'Connected apps': '接続中のアプリ',
  Disconnect: '接続を解除',
  'Connected an app': 'アプリを接続',
  'Disconnected an app': 'アプリの接続を解除',
};
