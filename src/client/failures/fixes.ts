// The advice that more than one failure gives.

export const TELL_THE_AUTHOR = "Report it to the server's author.";
export const RAISE_TIMEOUT = 'If it needs longer, raise --timeout, or "timeout" in its entry.';

/** In place of any advice about signing in, which refers to the server's entry. */
export const FOR_BARE_URL = {
  afterFailedSignIn: 'Give a token with -H "Authorization: Bearer TOKEN".',
  beforeSignIn: 'Give a token with -H "Authorization: Bearer TOKEN". For OAuth, run ringi login URL.',
};
