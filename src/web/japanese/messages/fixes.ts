import type { FIXES } from '../../../base/messages/fixes.ts';

export const FIX_MESSAGES: Record<keyof typeof FIXES, string> = {
  'fix.not_public': '記事 {id} は下書きのため、修正できる公開中の本文がありません。通常どおり編集してください。',
  'fix.wrong_base':
    '第{number}版は公開中の本文ではありません。保存されていません。第{base}版を読み、base_revision に指定してください。',
  'fix.overtaken':
    '入力中に同じ箇所が変更され、第{number}版になりました。必要な部分をコピーしてからこのページを開き直し、未保存の入力を破棄してください。',
  'fix.builds_on': '第{number}版の修正（未公開）も含まれています。',
  'fix.leaves_out':
    '第{number}版の修正と同じ箇所を変更したため、その修正は含まれていません。ほかの箇所の修正を残すには、その版を base_revision に指定してください。',
  'fix.not_in_draft': '書きかけの版では修正箇所の文言が変わっているため、その箇所には反映していません。',
  'fix.not_in_scheduled': '予約中の版では修正箇所の文言が変わっているため、その箇所には反映していません。',
  'fix.outdated': 'この修正の後に別の版が公開されました。このまま承認すると、以前の本文に戻ってしまいます。',
  'fix.clashes': '公開中の本文では、修正箇所の文言が変わっています。依頼を差し戻すか、取り下げてください。',
  'fix.made_already': 'この修正は公開中の本文に反映済みです。依頼を差し戻すか、取り下げてください。',
  'fix.not_carried': '記事がさらに変更されました。最新の版を確認してください。',
};
