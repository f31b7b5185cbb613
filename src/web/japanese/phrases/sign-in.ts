export const SIGN_IN_PHRASES = {
  'Sign in': 'ログイン',
  Password: 'パスワード',
  'At least {min} characters.': '{min}文字以上にしてください。',
  'Locked out? Whoever runs the server can use {command}.':
    'ログインできない場合は、サーバーの運用者に {command} の実行を依頼してください。',
  'Create the first admin': '最初の管理者を作成',
  'Create your account ({role})': '{role}として参加',
  'Create account': 'アカウントを作成',
  'Create admin': '管理者を作成',
  'Current password': '現在のパスワード',
  'New password': '新しいパスワード',
  'Change password': 'パスワードを変更',
  'This signs you out everywhere else.': 'ほかの端末ではログアウトされます。',
  'Locked out? Ask an owner for a reset link, or whoever runs the server for {command}.':
    'ログインできない場合は、オーナーに再設定リンクの発行を、またはサーバーの運用者に {command} の実行を依頼してください。',
  'Sign in with {name}': '{name} でログイン',
  'Sign in with your company account': '会社のアカウントでログイン',
  'Use another account': '別のアカウントを使う',
  'Or with a password:': 'パスワードを使う場合：',
  'Your account is ready. Sign in to go on.': 'アカウントを作成しました。続けてログインしてください。',
  'Use the company account of {email}.': '会社のアカウント（{email}）でログインすると参加できます。',
  'Passwords are off. Give the email of your company account, which you sign in with next.':
    'このサーバーではパスワードを使いません。このあとのログインに使う、会社のアカウントのメールアドレスを入力してください。',
  'Passwords are off. You sign in with your company account.':
    'このサーバーではパスワードを使いません。ログインには会社のアカウントを使います。',
  'You have no password. If you need one, ask an owner for a reset link.':
    'パスワードは設定されていません。必要な場合は、オーナーに再設定リンクの発行を依頼してください。',
  'This link signs you in as {email}. It works once.': '{email} としてログインします。このリンクは1回だけ使えます。',
  'Choose a new password': 'パスワードの再設定',
  'Reset link': '再設定リンク',
  'Send this link to {email}. It sets their password once, within 24 hours, and is shown only now.':
    'このリンクを {email} に送ってください。24時間以内に1回だけパスワードを再設定できます。再表示はできません。',
  'Company account linked': '会社のアカウントと連携済み',
  Unlink: '連携を解除',
  'Unlink their company account, and sign them out? The next one with this email gets this account.':
    '会社のアカウントとの連携を解除し、ログアウトさせますか？次にこのメールアドレスでログインした人が、このアカウントに連携されます。',
  'Printed a sign-in link': 'ログインリンクを発行',
  'Linked a company account': '会社のアカウントを連携',
  'Unlinked a company account': '会社のアカウントの連携を解除',
  'with a password': '（パスワード）',
  'with a company account': '（会社のアカウント）',
  'with a link from the command line': '（コマンドラインで発行したリンク）',
};
