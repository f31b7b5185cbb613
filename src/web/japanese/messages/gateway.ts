import type { GATEWAY } from '../../../base/messages/gateway.ts';

export const GATEWAY_MESSAGES: Record<keyof typeof GATEWAY, string> = {
  'server.missing': 'ゲートウェイにサーバー {name} はありません。',
  'server.changed_again': '定義が表示時から変わっているため、何も受け入れていません。もう一度確認してください。',
  'server.no_account': '承認ルートにある {emails} のアカウントがまだありません。',
  'server.route_problem': '{place}：{reason}',
  'call.server_changed': 'サーバーがゲートウェイの設定ファイルから削除されたか、接続先が変わりました。',
  'call.definition_changed': 'ツールの定義が、呼び出しを保留したときから変わりました。',
  'call.rule_changed': 'ゲートウェイのルールが変わり、この呼び出しは承認の対象ではなくなりました。',
  'call.token_expired': '依頼したトークンの有効期限が切れました。',
  'call.access_ended': '依頼したトークンが無効になったか、依頼者が無効化されています。',
  'call.stamps_ended': '承認ルートか誰かの役割が変わったため、押印が承認ルートを満たさなくなりました。',
  'call.not_reached': 'サーバーに接続できませんでした：{reason}',
  'call.too_late': '実行するはずの時点で、ゲートウェイが動いていませんでした。',
  'call.no_answer': '送信しましたが、応答がありませんでした：{reason}',
  'call.interrupted': '実行の途中でゲートウェイが停止しました。',
  'call.restored': 'バックアップから復元された依頼です。バックアップの後で実行された可能性があります。',
  'call.server_error': 'サーバーがエラーを返しました：{reason}',
  'call.result_too_large': '結果が上限の {size} MB を超えたため、保存していません。',
  'call.changed_at_server':
    'このツールはサーバー側で変更または削除されています。この状態で承認しても、送信されずに失敗します。',
  'call.server_failing': 'サーバーで障害が起きています：{reason}',
  'call.unchecked': 'ツールのスキーマに誤りがあるため、引数を検証できませんでした。',
  'call.not_involved': '再試行できるのは、依頼者と承認ルート上の人だけです。',
  'call.not_retryable': '再試行できるのは、未送信で、承認から1日以内の呼び出しだけです。',
  'server.nothing_chosen': '受け入れる変更にチェックを入れてください。',
  'call.given_up': '送信されないまま、実行を取りやめました。',
};
