import type { LINKS } from '../../../base/messages/links.ts';

export const LINK_MESSAGES: Record<keyof typeof LINKS, string> = {
  'download.not_web': 'http または https の URL ではありません。',
  'download.too_large': 'ファイルが {size} MB を超えています。',
  'download.not_public': '{host} はインターネット上の公開アドレスではありません。',
  'download.unresolved': '{host} の名前解決に失敗しました。',
  'download.refused': '{host} に接続を拒否されました。',
  'download.cut_short': 'ファイルの受信中に {host} との接続が切れました。',
  'download.certificate': '{host} の証明書が無効です（{code}）。',
  'download.failed': '{host} からのダウンロードに失敗しました（{code}）。',
  'download.given_up': '{host} は{count}回続けて応答しなかったため、取得を見送りました。',
  'download.too_slow': '{host} から{seconds}秒以内にファイルが届きませんでした。',
  'download.not_through_proxy':
    '{reason}プライベートアドレスに届くおそれがあるため、ダウンロードには {variable} のプロキシを使いません。',
  'download.status': '{host} の応答は {status}（{name}）でした。',
  'download.redirect_not_web': '{host} のリダイレクト先が http または https の URL ではありません。',
  'download.too_many_redirects': 'リダイレクトが{count}回を超えました。',
  'download.out_of_time': '時間内に取得できませんでした。もう一度お試しください。',
  'link.not_a_page': 'ウェブページではありません。',
  'link.no_title': 'ページにタイトルがありません。',
  'link.not_live': 'このブログの記事ですが、公開されていません。',
  'link.no_picture': '画像は取り込めませんでした。{reason}',
  'link.no_player': '埋め込み用の URL がわからなかったため、カードとして表示します。{reason}',
  'link.not_replaced': '本文中の URL を置き換えられませんでした。画像をアップロードして差し替えてください。',
  'link.over_limit': '一度に取得できるリンクと画像は{count}件までです。残りはもう一度押して取得してください。',
  'review.hosts_not_allowed': '{hosts} の画像は、ブログに取り込むかホストを許可するまで、テキストとして表示されます。',
  'review.images_unusable': '{urls} の画像は、ブログ内の画像に置き換えるまでテキストとして表示されます。',
  'request.amend_leaves_too_few':
    '変更すると自分では押印できなくなり、承認ルートの人数が足りなくなります。依頼者に任せてください。',
};
