export const ROUTE_PHRASES = {
  Route: '承認ルート',
  'Change the route': '承認ルートを変更',
  'Nothing becomes public until each step has a stamp, in order, and each from a different person. Any one editor may take an article down.':
    'すべての段階に、順番に、それぞれ別の人が押印するまで、何も公開されません。公開の停止と削除は、編集者1人でできます。',
  'Step {number}': '第{number}段階',
  'Who stamps step {number}': '第{number}段階に押印する人',
  'No step': 'なし',
  Anyone: 'メンバーなら誰でも',
  'An editor or an owner': '編集者またはオーナー',
  'An owner': 'オーナー',
  'One of these people': '次のうちの1人',
  'Nobody stamps what they or their app asked for': '自分（または自分のアプリ）の依頼には押印できない',
  'A change clears the stamps of the requests that are waiting.':
    '変更すると、承認待ちの依頼の押印はすべて取り消されます。',
  'Stamped by {name}': '{name}が押印',
  'Next: {names}': '次：{names}',
  'Its route cannot be completed': '承認ルートを完了できません',
  'Nobody can complete the route of this request. An owner has to change the route, or someone’s role.':
    'この依頼の承認ルートを完了できる人がいません。オーナーが承認ルートか役割を見直す必要があります。',
  'Yours is the last stamp.': 'あなたが最終承認者です。',
  'Your stamp passes it on to the next step.': 'あなたが押印すると、次の承認者に回ります。',
  'The stamp of {name} was cleared on {time}, since the route changed.':
    '承認ルートが変わったため、{name}の押印は {time} に取り消されました。',
  'The stamp of {name} was cleared on {time}, since what it would change is no longer what they saw.':
    '確認したときから公開状態が変わったため、{name}の押印は {time} に取り消されました。',
  'The stamp of {name} was cleared on {time}, since someone who had stamped is no longer allowed to.':
    '押印した人の権限が変わったため、{name}の押印は {time} に取り消されました。',
  'Once it has every stamp, revision {number} becomes public at {url} on {time}.':
    'すべての押印がそろうと、{time} に第{number}版が {url} で公開されます。',
  'Once it has every stamp, revision {number} becomes public at {url}.':
    'すべての押印がそろうと、第{number}版が {url} で公開されます。',
  'Nobody else has seen your fix, so it starts the route again.':
    '修正はまだ誰も確認していないため、承認ルートを最初からやり直します。',
  'A reviewer made a fix, which goes through the route as a new request.':
    'レビュアーが修正したため、新しい依頼として承認ルートを回ります。',
  'The person who asked made a change, which goes through the route as a new request.':
    '依頼者が変更を加えたため、新しい依頼として承認ルートを回ります。',
  'This includes a fix by {names}.': '{names}による修正が含まれています。',
  'Waiting for me': '自分宛て',
  'Asked by me': '自分の依頼',
  'All requests': 'すべて',
  'Nothing is waiting for you.': 'あなたの承認を待っている依頼はありません。',
  'None of your requests is waiting.': '承認待ちの自分の依頼はありません。',
  'Stamps: {given} of {count}': '押印 {given}/{count}',
  'Ask for review': 'レビューを依頼',
  'Have someone review it first': '先にレビューを依頼する',
  'Note for the reviewers (optional)': 'レビュアーへのメモ（任意）',
  'Publish later (optional)': '日時を指定して公開（任意）',
  'Check revision {number}, and ask for review': '第{number}版を確認してレビューを依頼',
  'Save, then ask for review': '保存してレビューを依頼',
  'Ask an editor to remove it': '公開停止・削除を依頼する',
  'Ask to unpublish': '公開停止を依頼',
  'Ask to delete': '削除を依頼',
  'Review is asked for. Nothing changes until it is approved.':
    'レビューを依頼しました。承認されるまでは反映されません。',
  'A request about this article is waiting.': 'この記事には承認待ちの依頼があります。',
  'Saving a change ends it.': '変更を保存すると、その依頼は失効します。',
  Withdraw: '依頼を取り下げる',
  'Withdraw this request? Any stamps on it are lost.': 'この依頼を取り下げますか？押印があれば無効になります。',
  'The request is withdrawn.': '依頼を取り下げました。',
  'The person who asked has withdrawn this request.': 'この依頼は、依頼者が取り下げました。',
  'Readers see it on your articles, so a new one has to be approved.':
    '記事の著者名として表示されるため、変更には承認が必要です。',
  'Waiting for approval: {title}': '承認待ち：{title}',
  'Once it is approved, readers see this name on every article by {email}: {name}':
    '承認されると、{email} のすべての記事の著者名が次のようになります：{name}',
  'Set the route': '承認ルートを設定',
  Stamped: '押印',
  'Cleared stamps': '押印を取り消し',
  'Withdrew a request': '依頼を取り下げ',
  'Came back to you': '差し戻された依頼',
  'Also asked for by {names}.': '{names}も同じ依頼をしています。',
  'Another request about this article': 'この記事についての別の依頼',
  'Another revision or time was asked for before anyone decided, so this request is superseded.':
    '承認待ちの間に別の版か日時で依頼し直されたため、この依頼は失効しました。',
  'This was asked for again since, perhaps for another time. Read the latest request before you decide.':
    'このあと、同じ対象について依頼し直されています。日時などが違うかもしれません。先に最新の依頼を確認してください。',
};
