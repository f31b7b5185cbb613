export const FIX_PHRASES = {
  'Drafts get a new name at once. Readers get it in every article together, once one request is approved, and the old address then leads to the new one. To merge two topics, give one the name of the other.':
    '下書きにはすぐに反映されます。読者には、1件の依頼が承認された時点で全記事まとめて反映され、以前の URL は新しいトピックに転送されます。2つのトピックをまとめるには、一方をもう一方の名前に変えます。',
  'The topic is renamed. No live or scheduled article had it.':
    'トピックの名前を変更しました。公開中・予約中の記事では使われていませんでした。',
  'The topic is renamed in drafts. Readers get the new name once this request is approved.':
    '下書きのトピック名を変更しました。読者には、この依頼が承認されると反映されます。',
  'The review goes on with a revision that has both changes.': '両方の変更を含む版でレビューを続けます。',
  'Make this fix to the text that is live now': 'この修正を公開中の本文に適用',
  'Go on with the fix': '修正の続きを編集',
  'Your fix builds on revision {number}. Unfinished work is not published with it, and gets it too where it applies.':
    '第{number}版への修正を編集しています。この修正で書きかけの内容が公開されることはありません。書きかけの版にも、当てはまる箇所には同じ修正が入ります。',
  'Revision {number} is not used, since the text that it fixes is no longer live or scheduled.':
    '第{number}版は使われません。修正対象の本文は、すでに公開中でも予約中でもありません。',
  '{name} rejected an earlier fix, which this includes, on {time}.':
    'この版に含まれる以前の修正は、{time} に{name}が差し戻しています。',
  'Fix the live text': '公開中の本文を修正',
  'Fix the scheduled text': '予約中の本文を修正',
  'This is the text that readers have, revision {number}. Unfinished work is not published with your fix, and gets it too where it applies.':
    '読者が読んでいる第{number}版の本文です。この修正で書きかけの内容が公開されることはありません。書きかけの版にも、当てはまる箇所には同じ修正が入ります。',
  'This is the text that is scheduled, revision {number}. Unfinished work is not published with your fix, and gets it too where it applies.':
    '予約中の第{number}版の本文です。この修正で書きかけの内容が公開されることはありません。書きかけの版にも、当てはまる箇所には同じ修正が入ります。',
  'Your fix is revision {number}. Readers do not have it yet.':
    '修正は第{number}版として保存されています。読者にはまだ反映されていません。',
  'Review the fix, keeping the schedule': '予約はそのままで修正をレビュー',
  'Back to the newest revision': '最新の版に戻る',
  'Save the fix': '修正を保存',
  'A fix of revision {number}': '第{number}版の修正',
  'Carried on from revision {number}': '第{number}版の続き',
  'This is a fix of revision {number}. It leaves out the unfinished work in revision {newest}.':
    '第{number}版の修正です。第{newest}版の書きかけの内容は含まれません。',
  'This is a fix of revision {number}, which has been replaced since. Publishing it brings that text back.':
    '第{number}版の修正ですが、その版はすでに別の版に置き換わっています。公開すると以前の本文に戻ります。',
  'A change across the blog, or a fix of the live text, has made revision {newest} from this one. Approving this one leaves that change out.':
    '一括変更または公開中の本文の修正により、この版から第{newest}版が作られました。この版を承認すると、その変更は含まれません。',
  'This fix does not change that text. A fix of it has to be approved separately.':
    'この修正は予約中の版には反映されません。予約中の版への修正には、別に承認が必要です。',
  'Review revision {newest} instead': '第{newest}版でレビューを続ける',
};
