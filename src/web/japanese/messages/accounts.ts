import type { ACCOUNTS } from '../../../base/messages/accounts.ts';

export const ACCOUNT_MESSAGES: Record<keyof typeof ACCOUNTS, string> = {
  'admin.bad_email': '{text} はメールアドレスではありません。',
  'admin.exists': '{email} はすでにメンバーです。',
  'admin.missing': 'メンバー {email} は見つかりません。',
  'admin.disabled': '{email} は無効になっています。',
  'admin.only_dots': 'ドットだけの名前は使えません。',
  'admin.disable_self': '自分自身は無効にできません。',
  'setup.done': 'このサーバーにはすでに管理者がいます。ログインしてください。',
  'setup.old_link': 'このリンクは古くなっています。サーバーが最後に起動したときに表示したリンクを使ってください。',
  'invitation.ended': 'この招待は使用済みか、取り消されたか、期限切れです。もう一度招待してもらってください。',
  'token.missing': 'トークン {id} はありません。',
  'token.days': '有効日数は1〜{count}の整数にしてください。',
  'token.endpoint_not_served':
    'このサーバーでは、その接続先のトークンは作れません。フォームを確認して、もう一度送信してください。',
  'token.form_used': 'このフォームで作成したトークンは、すでに無効になっています。',
  'token.ended': 'このトークンは取り消されたか、期限切れです。',
  'token.daily_limit':
    '1つのトークンで保存できるのは1日 {size} MB までです。保存されていません。上限は 00:00 UTC にリセットされます。',
  'app.bad_request': 'アプリからの要求を処理できません（{reason}）。',
  'app.unknown': 'アプリからの要求を処理できません（{reason}）。アプリからこのサーバーを削除し、登録し直してください。',
  'app.already_answered':
    'この要求には回答済みで、そのアクセス権はすでに無効です。アプリから接続をやり直してください。',
  'app.disconnected': 'このアプリの接続は解除されています。もう一度ログインしてください。',
  'app.too_deep': 'JSON の入れ子は{depth}段までです。',
  'role.writer': 'ライター',
  'role.editor': '編集者',
  'role.owner': 'オーナー',
  'role.unknown': '{text} という役割はありません。',
  'role.last_owner': '{email} は最後のオーナーです。先にほかの人をオーナーにしてください。',
  'permission.role': 'この操作には{role}の権限が必要です。役割はオーナーが変更できます。',
  'token.not_own': 'ほかの人のトークンやアプリを管理できるのはオーナーだけです。',
};
