export const SIGN_IN = {
  'sign_in.wrong': 'The email or the password is wrong.',
  'sign_in.wait_minutes': 'Too many failed attempts. Try again in {count} minutes.',
  'sign_in.wait_minute': 'Too many failed attempts. Try again in 1 minute.',
  'password.wrong': 'The current password is wrong.',
  'password.length': 'A password needs {min} to {max} characters.',
  'password.control': 'A password is one line, with no control characters.',
} as const;
