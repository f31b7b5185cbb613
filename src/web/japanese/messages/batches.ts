import type { BATCHES } from '../../../base/messages/batches.ts';

export const BATCH_MESSAGES: Record<keyof typeof BATCHES, string> = {
  'batch.not_ready': '公開できない記事があります。{reasons}該当する記事を除外してください。',
  'batch.about': '記事 {id}：{reason}',
  'batch.more': 'ほかに{count}件あります。',
  'batch.erased': '完全に削除されています。',
  'batch.trashed': 'ごみ箱に入っています。',
  'batch.taken_down': '公開が停止されています。第{number}版を公開すると再公開になってしまいます。',
  'batch.outdated': '別の版が公開または予約されました。第{number}版を公開すると、その変更が取り消されてしまいます。',
  'batch.twice': '2回指定されています。版を1つにしてください。',
  'batch.already_live': 'どの版もすでに公開中か予約済みです。',
  'batch.all_left_out': 'すべての記事が除外されています。1件以上残すか、依頼を差し戻してください。',
};
