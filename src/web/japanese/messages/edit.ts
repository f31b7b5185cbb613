import type { EDITS } from '../../../base/messages/edits.ts';

export const EDIT_MESSAGES: Record<keyof typeof EDITS, string> = {
  'edit.failed': 'edits[{index}]: old_text {text} は{reason}どの置換も適用されていません。',
  'edit.no_match': '見つかりません。get_article の本文から正確にコピーし、先に適用される置換にも注意してください。',
  'edit.line_endings': '見つかりません。本文の改行は \\r\\n なので、それに合わせてください。',
  'edit.many_matches': '複数の箇所に一致します。前後の文章を加えてください。',
  'section.missing': '見出し {heading} はありません。section を省くと見出しの一覧が見られます。',
  'section.ambiguous': '見出し {heading} は{count}個あります。offset を使ってください: {offsets}。',
  'section.past_end': 'offset {offset} は末尾（{length}）を超えています。',
};
