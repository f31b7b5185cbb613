export const SIGN_IN = {
  'demo.wrong_link': 'This link is not for this demo. Open the one that ringi demo printed.',
  'sign_in.wrong': 'The email or the password is wrong.',
  'sign_in.wait_minutes': 'Too many failed attempts. Try again in {count} minutes.',
  'sign_in.wait_minute': 'Too many failed attempts. Try again in 1 minute.',
  'password.wrong': 'The current password is wrong.',
  'password.length': 'A password needs {min} to {max} characters.',
  'password.control': 'A password is one line, with no control characters.',
  'sign_in.disabled': 'The account of {email} is disabled. An owner can enable it.',
  'sign_in.link_ended':
    'This sign-in link was used or replaced, or has expired. Make a new one with ringi admin sign-in.',
  'password.off': 'Passwords are off on this server. Sign in with your company account.',
  'reset.ended': 'This reset link was used or withdrawn, or has expired. Ask an owner for a new one.',
  'reset.own': 'Change your own password on the Account page.',
  'reset.disabled': '{email} is disabled. Enable the account first.',
  'company.not_invited':
    '{email} has no account or invitation here, and is not of a domain that may join. Ask an owner to invite you.',
  'company.unverified':
    "Your company's sign-in provider has not verified {email}, so it can't be used here. Verify it there, or ask the provider's administrator.",
  'company.no_email': "Your company's sign-in provider gave no email for you. Ask its administrator to add one.",
  'company.bad_email': "Your company's sign-in provider gave the email {text}, which can't be used here.",
  'company.personal_google':
    "This is a personal Google account, so Google can't confirm that {email} is still yours. Use your Google Workspace account.",
  'company.other_account':
    'The account of {email} is linked to a different company account. If it is yours, ask an owner to unlink it.',
  'company.not_set_up': 'This server has no owner yet. Whoever runs the server has to open the setup link first.',
  'company.cancelled': "The sign-in was cancelled, or your company's sign-in provider did not allow it.",
  'company.ended': 'This sign-in has expired, was already used, or began in another browser. Start again.',
  'company.down': "Your company's sign-in provider is not answering. Try again in a few minutes.",
  'company.failed':
    "The answer of your company's sign-in provider could not be used. Try again. If it happens again, whoever runs the server can find the reason in its log.",
  'company.too_many': 'Too many sign-ins from your network. Try again in 1 minute.',
} as const;
