import type { EDITS } from '../../../base/messages/edits.ts';

export const EDIT_MESSAGES: Record<keyof typeof EDITS, string> = {
  'edit.failed': 'edits[{index}]: old_text {text} は{reason}どの置換も適用されていません。',
  'edit.no_match': '見つかりません。get_article の本文から正確にコピーし、先に適用される置換にも注意してください。',
  'edit.line_endings': '見つかりません。本文の改行は \\r\\n なので、それに合わせてください。',
  'edit.many_matches': '複数の箇所に一致します。前後の文章を加えてください。',
  'section.missing': '見出し {heading} はありません。section を省くと見出しの一覧が見られます。',
  'section.ambiguous': '見出し {heading} は{count}個あります。offset を使ってください: {offsets}。',
  'section.past_end': 'offset {offset} は末尾（{length}）を超えています。',
  'section.and_line': 'section と line は、どちらか一方だけを指定してください。',
  'section.no_line': '{line}行目はありません。本文は{count}行です。',
  'section.lines_reversed': 'last_line には、それ以前の行を指す line が必要です。',
  'compare.whole': 'compare_with は記事全体の差分を返します。section と line は省いてください。',
  'search.unknown_author': '{name} の記事はありません。次のいずれかを指定してください: {names}。',
  'search.never_live': '状態が {status} の記事は公開されていません。status か in を省いてください。',
  'read.not_live': '記事 {id} に公開中の版はありません。最新は第{newest}版です。',
  'read.revision_and_live': 'revision と in は、どちらか一方だけを指定してください。',
};
