export const BATCH_PHRASES = {
  '1 article': '1記事',
  '{count} articles': '{count}記事',
  narrowed: '除外して再依頼',

  'Approving does all of this together:': '承認すると、次の内容がまとめて反映されます。',
  'Once it has every stamp, all of this happens together:': 'すべての押印がそろうと、次の内容がまとめて反映されます。',
  'Live at once: {articles}': 'すぐに公開：{articles}',
  'Of those, new to readers: {articles}': 'そのうち新規公開：{articles}',
  'Of those, with a schedule that ends: {articles}': 'そのうち予約が解除されるもの：{articles}',
  'Scheduled text replaced, keeping its time: {articles}': '予約中の版を差し替え（公開日時はそのまま）：{articles}',
  'Done already: {articles}': '反映済み：{articles}',
  'Cannot go live, and so marked to be left out: {articles}': '公開できないため除外：{articles}',
  'What changes:': '変更の内容',
  'Nothing else that readers get.': 'このほかに、読者に見える変更はありません。',
  'If you leave an article out, the rest start the route again as a new request.':
    '記事を除外して承認すると、残りの記事は新しい依頼として承認ルートの最初からやり直しになります。',

  'Repeated changes': '共通の変更',
  '{change}, {count} times in {articles}': '{change}（{articles}、{count}か所）',
  'Also in longer words: {words}': '複合語も含みます：{words}',
  'Show every place': 'すべての箇所を表示',
  'Topics: {change}, {articles}': 'トピック：{change}（{articles}）',
  'Topics: {topic} is added, {articles}': 'トピック：{topic} を追加（{articles}）',
  'Topics: {topic} is removed, {articles}': 'トピック：{topic} を削除（{articles}）',
  'Where an article has both, they become one: {articles}.':
    '両方のトピックが付いている{articles}では、1つにまとまります。',
  'Show each article’s topics': '記事ごとのトピックを表示',

  'To read one by one: {articles}': '個別に確認が必要：{articles}',
  'Every change that is not a repeated one is shown here.': '共通の変更以外は、すべてここに表示しています。',
  'With no other change: {articles}': 'ほかに変更のない記事：{articles}',
  'Leave out': '除外',
  'Number of articles to leave out:': '除外する記事の数：',
  'Style findings on changed lines: {articles}': '変更箇所の表記チェック：{articles}',
  'Check the changed lines against the house style': '変更された行を表記ルールでチェックする',
  'Revision {number} is done already, so nothing changes.': '第{number}版は反映済みのため、何も変わりません。',
  'Revision {number} replaces the live revision, {old}.': '公開中の第{old}版 → 第{number}版',
  'Revision {number} replaces the scheduled revision, {old}, and goes live on {time}.':
    '予約中の第{old}版 → 第{number}版（{time} に公開）',
  'Readers do not have this article. All of it becomes public at {url}.':
    'この記事は未公開です。全文が {url} で公開されます。',
  'Author: {author}': '著者：{author}',
  'Approving ends that schedule.': '承認すると、この予約は解除されます。',
  'It is not in this request, and will then replace this text.':
    '予約中の版はこの依頼に含まれていないため、その時点でこの版と置き換わります。',

  '{name} rejected a request for some of these very revisions on {time}.':
    '同じ版を含む依頼を、{name}が {time} に差し戻しています。',
  '{name} left this article out of a request for many on {time}.':
    '{name}が {time} に、この記事を一括公開から除外しました。',
  '{name} left articles out on {time}. The rest go through the route as a new request.':
    '{name}が {time} に一部の記事を除外しました。残りの記事は、新しい依頼として承認ルートを回ります。',
  'These articles were asked for again before anyone decided, so this request is superseded.':
    '承認待ちの間に同じ記事について改めて依頼されたため、この依頼は失効しました。',
  'Left out earlier by {name}: {articles}': '{name}が除外した記事：{articles}',
  'Left out: {articles}': '除外：{articles}',
  'Approved: {articles}': '承認：{articles}',
  'Asked for: {articles}': '依頼の対象：{articles}',
  'The article is in the trash.': 'この記事はごみ箱に入っています。',
  'Revision {number} is live.': '第{number}版を公開中です。',
  'Revision {number} is not public.': '第{number}版は公開されていません。',
  'Revision {number} is not live. Readers have revision {live}.': '公開中なのは第{number}版ではなく、第{live}版です。',
};
