import type { IMAGES } from '../../../base/messages/images.ts';

export const IMAGE_MESSAGES: Record<keyof typeof IMAGES, string> = {
  'image.too_large': '画像は {size} MB までです。縮小してください。',
  'image.too_many_pixels': '画像は全フレーム合計で{count}メガピクセルまでです。縮小してください。',
  'image.unsupported': 'PNG、JPEG、GIF、WebP、AVIF の画像ではないか、壊れています。',
  'image.damaged': '画像が途中で切れているか、壊れています。もう一度送信してください。',
  'image.svg_damaged': 'SVG が壊れているか、単体では何も表示されません。PNG で保存してください。',
  'image.svg_too_complex': 'SVG の描画に{seconds}秒または {megabytes} MB 以上かかります。PNG で保存してください。',
  'image.in_use': 'この画像は記事の版、デザインまたはプロフィールで使われているため、削除できません。',
  'image.bad_host': '{text} はホスト名（例：images.example.com）ではありません。',
  'upload.one_file': 'ファイルを1つ選んでください。',
  'upload.ended':
    'このアップロード用 URL は使用済みか、発行から{count}分を過ぎたか、トークンが無効です。AI アプリに再発行を頼んでください。',
  'upload.too_many': 'アップロードは1分に{count}回までです。{seconds}秒後にもう一度お試しください。',
  'upload.too_much_at_once':
    '1つのトークンで同時にアップロードできるのは {size} MB までです。ほかのアップロードが終わるまでお待ちください。',
};
