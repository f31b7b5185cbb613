import type { VIEWS } from '../../../base/messages/views.ts';

export const VIEW_MESSAGES: Record<keyof typeof VIEWS, string> = {
  'views.bad_day': '{text} は日付として読み取れません。2027-01-31 の形式で入力してください。',
  'views.bad_length': '期間は1日から{limit}日までの長さにしてください。',
  'views.days_disagree': '開始日から終了日までの長さが日数と合いません。3つのうち2つだけを指定してください。',
  'views.backwards': '開始日が終了日より後になっています。',
  'views.future': '開始日が未来の日付です。今日は {today} です。',
  'views.no_author': '閲覧のあった著者の中に {text} は見つかりません。',
};
