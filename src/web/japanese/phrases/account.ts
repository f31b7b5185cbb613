export const ACCOUNT_PHRASES = {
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
  'Revoke this token? Its app stops working.': 'このトークンを取り消しますか？使っているアプリは接続できなくなります。',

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
    'たった今、自分でそのアプリから接続を始めた場合にだけ許可してください。',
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
