export const BATCHES = {
  'batch.not_ready': "These can't all go live. {reasons} Leave such articles out.",
  'batch.about': 'Article {id}: {reason}',
  'batch.more': 'There are {count} more.',
  'batch.erased': 'It has been erased.',
  'batch.trashed': 'It is in the trash.',
  'batch.taken_down': 'It has been unpublished, and revision {number} would bring it back.',
  'batch.outdated': 'Another text has gone live or been scheduled, and revision {number} would undo that.',
  'batch.twice': 'It is named twice. Give one revision of it.',
  'batch.already_live': 'All of these revisions are live or scheduled already.',
  'batch.all_left_out': 'Every article is left out. Keep one, or reject the request.',
} as const;
