export const SIGN_IN_PHRASES = {
  'Sign in': 'ログイン',
  Password: 'パスワード',
  'At least {min} characters.': '{min}文字以上にしてください。',
  'Locked out? Whoever runs the server can use {command}.':
    'ログインできない場合は、サーバーの運用者が {command} で再設定できます。',
  'Create the first admin': '最初の管理者を作成',
  'Join as an admin': '管理者として参加',
  'Create admin': '管理者を作成',
  'Current password': '現在のパスワード',
  'New password': '新しいパスワード',
  'Change password': 'パスワードを変更',
  'This signs you out everywhere else.': 'ほかの端末ではログアウトされます。',
};
