export const DEMO_PHRASES = {
  Demo: 'デモ',
  'What to try': 'デモの試し方',
  'This is a demo. You are {name} ({role}).': 'これはデモです。{name}（{role}）として操作しています。',
  'Switch to {name} ({role})': '{name}（{role}）に切り替える',
  'This is a demo. To sign in again, open the link that ringi demo printed.':
    'これはデモです。もう一度ログインするには、ringi demo が表示したリンクを開いてください。',
};
