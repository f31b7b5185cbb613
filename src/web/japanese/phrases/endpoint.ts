export const ENDPOINT_PHRASES = {
  // Tokens and apps
  Blog: 'ブログ',
  Gateway: 'ゲートウェイ',
  'Works at': '接続先',
  '(for the gateway)': '（ゲートウェイ用）',
  'Read and write': '閲覧と書き込み',
  'Call tools and ask': 'ツールの実行と依頼',
  'Only read-only tools': '読み取り専用ツールのみ',
  'A token lets an AI app call the tools that the rules let through, and ask in your name for approval of the others. No token can approve.':
    'トークンを持つ AI アプリは、ルールで許可されたツールを実行し、それ以外はあなたの名前で承認を依頼できます。承認はできません。',
  '{app} asks to use this gateway, and the servers behind it, as {email}.':
    '{app} が、{email} としてこのゲートウェイとその先のサーバーを使う許可を求めています。',
  'Call the tools that the rules let through, and ask people to approve the others':
    'ルールで許可されたツールを実行し、それ以外は人に承認を依頼する',
  'Only call read-only tools of trusted servers': '信頼済みサーバーの読み取り専用ツールだけを実行する',
  'No app can approve.': 'どのアプリも承認はできません。',

  // A server without the blog
  'Connects apps, which can ask for approval, and comments.':
    'アプリの接続、アプリからの承認の依頼、コメントができます。',
  'Also approves.': '加えて、承認ができます。',
  'Also manages people and settings.': '加えて、メンバーと設定を管理できます。',
  'Disable this person, and revoke their tokens?': 'このメンバーを無効にして、トークンを取り消しますか？',
  'Others see it on your requests and stamps.': '依頼や押印に表示されます。',
  'Others see it on your requests and stamps. A new one has to be approved.':
    '依頼や押印に表示されます。変更には承認が必要です。',
  'Once it is approved, {email} has this name: {name}': '承認されると、{email} の名前が次のようになります：{name}',
  'Language of notifications': '通知の言語',
  'The webhook’s messages are in this language. These pages follow each browser’s.':
    'Webhook のメッセージはこの言語で送られます。管理画面は、各自のブラウザーの言語で表示されます。',
};
