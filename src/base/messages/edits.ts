export const EDITS = {
  'edit.failed': 'edits[{index}]: old_text {text} {reason} No edit was applied.',
  'edit.no_match':
    'matches nowhere. Copy it exactly from get_article, and mind what earlier edits in this call changed.',
  'edit.line_endings': 'matches nowhere. The body ends its lines with \\r\\n; do the same.',
  'edit.many_matches': 'matches more than once. Add the text around it.',
  'section.missing': 'No heading is {heading}. Leave out section to see the outline.',
  'section.ambiguous': '{count} headings are {heading}. Use offset instead: {offsets}.',
  'section.past_end': 'offset {offset} is past the end, which is at {length}.',
  'section.and_line': 'Send section or line, not both.',
  'section.no_line': 'There is no line {line}. The body has {count}.',
  'section.lines_reversed': 'last_line needs a line that is not after it.',
  'compare.whole': 'compare_with gives the difference of the whole article. Leave out section and line.',
  'search.unknown_author': 'No article is by {name}. Try one of: {names}.',
  'search.never_live': 'No article with the status {status} is live. Leave out status or in.',
  'read.not_live': 'Article {id} has no live revision. Its newest is {newest}.',
  'read.revision_and_live': 'Send revision or in, not both.',
} as const;
