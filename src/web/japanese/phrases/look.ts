export const LOOK_PHRASES = {
  Look: 'デザイン',
  'Logo and colour': 'ロゴと色',
  Logo: 'ロゴ',
  'For the header and for share cards, on white. It may be an SVG.':
    'ヘッダーと、シェアされたときの画像（OGP）に、白地で表示します。SVG も使えます。',
  "Show the logo without the blog's name": 'ブログ名を表示せず、ロゴだけにする',
  'Logo for dark mode': 'ダークモード用のロゴ',
  'Without one, the logo stands on white there.': '設定しない場合、ダークモードでは白地の上にロゴを表示します。',
  Icon: 'アイコン',
  'Square, for browser tabs and home screens.': 'ブラウザーのタブやホーム画面に使う、正方形の画像です。',
  'Accent colour': 'アクセントカラー',
  'Pick a colour': '色を選ぶ',
  'Text in it is darkened or lightened as far as it needs to be readable.':
    '文字に使うときは、読みやすい明るさに自動で調整します。',
  'Header links': 'ヘッダーのリンク',
  "Such as your company's site, or a fixed page like /pages/about.":
    '会社のサイトや、/pages/about のような固定ページを指定できます。',
  Label: '表示名',
  'Label of link {number}': 'リンク{number}の表示名',
  'Address of link {number}': 'リンク{number}の URL',
  'Pinned articles': 'ピックアップ記事',
  'Pinned article {number}': 'ピックアップ記事{number}',
  'Pick one, or paste its address': '記事を選ぶか、URL を貼り付け',
  'They lead the front page, in this order, for as long as they are live.':
    '公開中の間、トップページの先頭にこの順で表示します。',
  Texts: '定型文',
  'Note under every article': '記事下のお知らせ',
  'Markdown, such as “We are hiring” with a link. It can show uploaded images.':
    '採用情報などを Markdown で書きます。アップロード済みの画像も使えます。',
  Footer: 'フッター',
  'Markdown, such as a copyright line and a link to your privacy page.':
    '著作権表示やプライバシーポリシーへのリンクを Markdown で書きます。',
  Advanced: '詳細設定',
  'Extra CSS': '追加 CSS',
  'For the public site only. It can load nothing from other sites.':
    '公開サイトだけに適用します。外部サイトのフォントや画像は読み込めません。',
  'Analytics script': 'アクセス解析スクリプト',
  "Views are counted without one. If you paste a service's script tags, every reader's browser contacts that service. It needs HTTPS, and does not run in the preview.":
    '閲覧数は、設定しなくても集計されます。解析サービスの script タグを貼り付けると、すべての読者のブラウザーがそのサービスと通信します。HTTPS が必要です。プレビューでは動きません。',
  'Other hosts that the script sends to': 'スクリプトの送信先ホスト',
  "Not needed for the script's own host, Google Analytics or Cloudflare.":
    'スクリプトと同じホスト、Google アナリティクス、Cloudflare は指定しなくても使えます。',
  'Readers see it as soon as you save.': '保存すると、すぐに公開サイトに反映されます。',
  'Update the preview': 'プレビューを更新',
  'Front page': 'トップ',
  'Latest article': '記事',
  'Share card': 'シェア画像',
  'The server did not answer, or your sign-in has ended. Save to sign in again; what you typed is kept.':
    'サーバーから応答がないか、ログインの有効期限が切れています。「保存」を押すと、入力内容を残したままログインし直せます。',
  'No live page is at {path}, so that link leads nowhere yet.':
    '{path} に公開中のページがないため、このリンクはまだ開けません。',
  Desktop: 'PC',
  Phone: 'スマホ',
  Light: 'ライト',
  Dark: 'ダーク',
};
