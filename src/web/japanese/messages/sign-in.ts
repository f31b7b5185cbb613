import type { SIGN_IN } from '../../../base/messages/sign-in.ts';

export const SIGN_IN_MESSAGES: Record<keyof typeof SIGN_IN, string> = {
  'demo.wrong_link': 'このデモのリンクではありません。ringi demo が表示したリンクを開いてください。',
  'sign_in.wrong': 'メールアドレスかパスワードが違います。',
  'sign_in.wait_minutes': '失敗が続いたため、{count}分後にもう一度お試しください。',
  'sign_in.wait_minute': '失敗が続いたため、1分後にもう一度お試しください。',
  'password.wrong': '現在のパスワードが違います。',
  'password.length': 'パスワードは{min}〜{max}文字にしてください。',
  'password.control': 'パスワードに改行や制御文字は使えません。',
  'sign_in.disabled': '{email} のアカウントは無効になっています。オーナーに有効化を依頼してください。',
  'sign_in.link_ended':
    'このログインリンクは使用済みか、有効期限が切れています。ringi admin sign-in で新しいリンクを発行してください。',
  'password.off': 'このサーバーではパスワードを使えません。会社のアカウントでログインしてください。',
  'reset.ended': 'この再設定リンクは、使用済み、取り消し済み、または期限切れです。オーナーに再発行を依頼してください。',
  'reset.own': '自分のパスワードはアカウントのページで変更してください。',
  'reset.disabled': '{email} は無効になっています。先にアカウントを有効にしてください。',
  'company.not_invited':
    '{email} は招待されておらず、参加できるドメインのアカウントでもありません。オーナーに招待を依頼してください。',
  'company.unverified':
    '{email} は会社の認証サービスで確認済みになっていないため、ログインできません。メールアドレスの確認を済ませるか、認証サービスの管理者に問い合わせてください。',
  'company.no_email':
    '会社の認証サービスからメールアドレスを取得できませんでした。認証サービスの管理者に登録を依頼してください。',
  'company.bad_email': '会社の認証サービスに登録されているメールアドレス {text} は、このサーバーでは使えません。',
  'company.personal_google':
    '個人の Google アカウントでは、{email} の現在の持ち主であることを確認できません。Google Workspace のアカウントでログインしてください。',
  'company.other_account':
    '{email} のアカウントは、会社の別のアカウントと連携されています。ご本人の場合は、オーナーに連携の解除を依頼してください。',
  'company.not_set_up':
    'このサーバーにはまだオーナーがいません。先にサーバーの運用者が初期設定を済ませる必要があります。',
  'company.cancelled': 'ログインがキャンセルされたか、会社の認証サービスで許可されませんでした。',
  'company.ended':
    'このログインは期限切れか使用済み、または別のブラウザーで開始されたものです。もう一度ログインしてください。',
  'company.down': '会社の認証サービスに接続できません。しばらくしてから、もう一度お試しください。',
  'company.failed':
    '会社の認証サービスからの応答に問題があり、ログインできませんでした。もう一度試しても解決しない場合は、サーバーの運用者にログの確認を依頼してください。',
  'company.too_many': 'お使いのネットワークからのログインが集中しています。1分後にもう一度お試しください。',
};
