import type { AUTHORS } from '../../../base/messages/authors.ts';

export const AUTHOR_MESSAGES: Record<keyof typeof AUTHORS, string> = {
  'field.biography': '自己紹介',
  'field.author_address': 'アドレス',
  'profile.too_many_lines': '自己紹介は{count}行までです。改行を減らしてください。',
  'profile.too_many_links': 'リンクは{count}件までです。数を減らしてください。',
  'profile.bad_link': '{link} は URL ではありません。https://github.com/name のように、省略せずに入力してください。',
  'profile.link_with_space': '{link} に空白が含まれています。1行に1つ、URL だけを入力してください。',
  'profile.link_with_user': '{host} へのリンクに、ユーザー名かパスワードが含まれています。取り除いてください。',
  'profile.link_too_long': '{link} は、エンコード後の長さが上限の{limit}文字を超えています。短い URL にしてください。',
  'profile.bad_address': '{address} はアドレスに使えません。英数字で始め、英数字と - と _ だけを使ってください。',
  'profile.address_taken':
    '/authors/{address} は、ほかの著者が使っているか、以前に使っていたアドレスです。別のアドレスに変える必要があります。',
  'profile.picture_deleted': 'プロフィール画像が削除されています。別の画像に変えるか、画像なしにする必要があります。',
};
