import type { APPROVALS } from '../../../base/messages/approvals.ts';

export const APPROVAL_MESSAGES: Record<keyof typeof APPROVALS, string> = {
  'request.missing': '依頼 {id} はありません。',
  'request.not_pending': 'この依頼はすでに「{state}」のため、処理できません。',
  'request.too_many':
    '1つのトークンで承認待ちにできる依頼は{count}件までです。承認か差し戻しが済むまでお待ちください。',
  'request.cannot_be_fixed': 'この種類の依頼は修正できません。',
  'request.fix_not_sent': '文章が修正されています。「修正して承認」を押すか、修正を元に戻してください。',
  'state.approved': '承認済み',
  'state.rejected': '差し戻し',
  'state.superseded': '失効',
  'state.expired': '期限切れ',
  'request.not_yours': '依頼を取り下げられるのは、依頼した本人だけです。',
  'request.cannot_decide': '{reason}依頼の状態は変わっていません。',
  'request.fix_leaves_too_few':
    '自分の修正には押印できず、ほかに押印できる人も足りません。代わりに差し戻してください。修正は下書きとして残り、依頼者がその版で依頼し直せます。',
  'stamp.own_request': '自分の依頼には押印できません。ほかのメンバーの承認が必要です。',
  'stamp.own_fix': '自分の修正には押印できません。ほかのメンバーの承認が必要です。',
  'stamp.already_given': 'この依頼には押印済みです。段階ごとに別の人の押印が必要です。',
  'stamp.not_your_step': '現在の段階は、ほかのメンバーの担当です。',
  'stamp.needed_later': 'あとの段階であなたの押印が必要なため、この段階はほかの人が押印します。',
  'stamp.not_on_route': 'あなたはこの依頼の承認ルートに入っていません。',
  'route.bad_step': '{text} は段階として使えません。役割を1つ選ぶか、メンバーを1人以上選んでください。',
  'route.step_count': '承認ルートの段階は1〜{count}個にしてください。',
  'route.refused': 'このルートは誰も完了できないため、設定されませんでした。{reason}',
  'route.broken': '承認ルートかメンバーを見直すまで、どの依頼も承認できません。{reason}',
  'route.nobody_fills': '第{step}段階に押印できる有効なメンバーがいません。',
  'route.too_few': '段階ごとに別の人が必要ですが、人数が足りません。',
  'route.too_few_others': '依頼者を除くと、押印できる人が足りません。',
  'route.blocks_some':
    '承認ルートには {emails} の押印が必要ですが、自分の依頼には押印できません。そのため、本人からの依頼は承認できません。',
  'route.changed': '承認ルートが変わり、ほかの人の押印が必要になりました。もう一度送信すると依頼になります。',
  'comment.missing': 'コメント {id} はありません。',
  'comment.too_many': '1つのレビューに付けられるコメントと返信は{count}件までです。',
  'comment.no_such_line': '第{number}版のその行には文章がありません。',
  'route.no_people': '第{step}段階のメンバーを1人以上選んでください。',
  'request.moved_on':
    '確認している間に、押印の状況か承認ルートが変わりました。最新の状況を確認して、もう一度承認してください。',
};
