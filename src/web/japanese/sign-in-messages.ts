export const SIGN_IN_MESSAGES = {
  'sign_in.wrong': 'メールアドレスかパスワードが違います。',
  'sign_in.wait_minutes': '失敗が続いたため、{count}分後にもう一度お試しください。',
  'sign_in.wait_minute': '失敗が続いたため、1分後にもう一度お試しください。',
  'password.wrong': '現在のパスワードが違います。',
  'password.length': 'パスワードは{min}〜{max}文字にしてください。',
  'password.control': 'パスワードに改行や制御文字は使えません。',
};
