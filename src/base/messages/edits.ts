export const EDITS = {
  'edit.failed': 'edits[{index}]: old_text {text} {reason} No edit was applied.',
  'edit.no_match':
    'matches nowhere. Copy it exactly from get_article, and mind what earlier edits in this call changed.',
  'edit.line_endings': 'matches nowhere. The body ends its lines with \\r\\n; do the same.',
  'edit.many_matches': 'matches more than once. Add the text around it.',
  'section.missing': 'No heading is {heading}. Leave out section to see the outline.',
  'section.ambiguous': '{count} headings are {heading}. Use offset instead: {offsets}.',
  'section.past_end': 'offset {offset} is past the end, which is at {length}.',
} as const;
