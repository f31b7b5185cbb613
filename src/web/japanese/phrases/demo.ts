export const DEMO_PHRASES = {
  Demo: 'デモ',
  'This is a demo. You are {name} ({role}).': 'これはデモです。{name}（{role}）として操作しています。',
  'Switch to {name} ({role})': '{name}（{role}）に切り替える',
};
