import { t } from '../../../web/language.ts';

/** What the editor's scripts say, in the person's language. */
export function editorWords(): object {
  return {
    uploading: t('Uploading…'),
    saving: t('Saving…'),
    signedOut: t('You are signed out. Your text is kept in this browser: save to sign in again.'),
    offline: t('The server did not answer. Your text is kept in this browser.'),
    notKept: t('This browser has no room to keep your text. Save it before you leave.'),
    notIncluded: t('The form has text that is not saved, and this goes on without it. Go on?'),
    // By CodeMirror's own English.
    phrases: {
      Find: t('Find'),
      Replace: t('Replace with'),
      next: t('Next match'),
      previous: t('Previous match'),
      all: t('Select all matches'),
      'match case': t('Match case'),
      regexp: t('Regular expression'),
      'by word': t('Whole words'),
      replace: t('Replace'),
      'replace all': t('Replace all'),
      close: t('Close'),
      'Go to line': t('Go to line'),
      go: t('Go'),
      'current match': t('Current match'),
      'on line': t('on line'),
      'replaced match on line $': t('Replaced the match on line $'),
      'replaced $ matches': t('Replaced $ matches'),
    },
  };
}
