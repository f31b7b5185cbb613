export const FIXES = {
  'fix.not_public': 'Article {id} is a draft, so it has no live text to fix. Edit it in the usual way.',
  'fix.wrong_base':
    'Revision {number} is not the live text. Nothing was saved. Read revision {base}, and give that as base_revision.',
  'fix.overtaken':
    'The text has changed in the same place while you were typing, and is now revision {number}. Copy what you need, open this page again, and discard the unsaved text.',
  'fix.builds_on':
    'This includes the earlier fix in revision {number}, which is not live yet, and would publish it too.',
  'fix.leaves_out':
    'This changes the same words as your earlier fix in revision {number}, and has nothing of that fix. To keep the rest of it, give that as base_revision.',
  'fix.not_in_draft': 'The unfinished work has other words in a place that was fixed, and keeps them.',
  'fix.not_in_scheduled': 'The scheduled text has other words in a place that was fixed, and keeps them.',
  'fix.outdated': 'Another text has gone live since this fix was made, and approving would bring the old one back.',
  'fix.clashes': 'The live text now has other words in a place that this fixes. Reject the request, or withdraw it.',
  'fix.made_already': 'The live text has this fix already. Reject the request, or withdraw it.',
  'fix.not_carried': 'The article has changed again. Look at its newest revision.',
} as const;
