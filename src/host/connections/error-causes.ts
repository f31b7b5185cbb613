// What a tool's error result shows about its cause. Advice is given only for what the result really says.

export interface Cause {
  layer: 'tool' | 'upstream';
  headline: string;
  fix: string;
}

const REFUSED = { layer: 'tool', headline: 'The tool refused the call' } as const;
const UPSTREAM = {
  layer: 'upstream',
  headline: 'MCP works, and the tool reports a failure behind the server',
} as const;
const FOLLOW_ITS_TEXT = 'Go by what it says.';

const ARGUMENTS: Cause = { ...REFUSED, fix: 'Change the arguments. ringi tools --json has its schema.' };
const MISSING: Cause = { ...REFUSED, fix: 'Check that what the arguments name exists.' };
const UNKNOWN: Cause = { layer: 'tool', headline: 'MCP works, and the tool reports an error', fix: FOLLOW_ITS_TEXT };

/** A bare number may be an id or an amount. */
const httpStatus = (codes: string): RegExp =>
  new RegExp(`(\\bHTTP|status([ _]?code)?|answered|returned|API error|ステータス(コード)?)\\W{0,4}(${codes})\\b`, 'i');

/** The first that has a sign in the text counts. */
const SIGNS: [Cause, ...RegExp[]][] = [
  [ARGUMENTS, /-32602|validation error/i],
  [
    { ...UPSTREAM, fix: "Check the server's credentials for the service that it uses." },
    httpStatus('401'),
    /unauthori[sz]ed|unauthenticated|bad credentials|authentication (failed|error|required)|invalid_(auth|grant|token)/i,
    /(invalid|incorrect|expired|missing) (api[ _]key|(access|auth|bearer) token|credentials)/i,
    /(api[ _]key|(access|auth|bearer) token|credentials) (is |are |has |was )?(invalid|expired|missing|required|not )/i,
    /認証(に失敗|エラー|が必要)|(認証情報|API ?キー|アクセストークン)(が|の)(無効|不正|正しく|有効期限|設定されて|見つか)/,
  ],
  [
    { ...UPSTREAM, fix: 'Wait, and call it less often.' },
    httpStatus('429'),
    /rate[ _]?limit|too many requests|レート(制限|リミット)/i,
  ],
  [
    { ...UPSTREAM, fix: 'Check that the service that the server uses is running, and that the server can reach it.' },
    httpStatus('50[0234]'),
    /\b(ECONN(REFUSED|RESET)|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|E(HOST|NET)UNREACH)\b/,
    /fetch failed|connection (refused|reset|timed out)|bad gateway|service unavailable|gateway time-?out/i,
    /接続(に失敗|できません|が拒否|がタイムアウト)/,
  ],
  [MISSING, /\bENOENT\b|no such file|not found|does not exist|見つかりません|存在しません/i],
  [
    ARGUMENTS,
    /invalid (argument|param|input)|missing required/i,
    /(引数|パラメーター?|入力値?)が(不正|無効|正しくありません)|は必須です/,
  ],
];

/** Further lines, paths and URLs often repeat the arguments, which are no evidence. */
function openingOf(text: string): string {
  const start = text.trimStart().slice(0, 500).normalize('NFKC');
  const [firstLine = ''] = start.split('\n');
  const isBareLabel = /^(\W*|error\W*|エラー\W*)$/i.test(firstLine);
  return (isBareLabel ? start : firstLine).replace(/[!-~]*[/\\][!-~]*/g, ' ');
}

/** `named` is the cause that one of Ringi's own servers gave. Their texts say what to do. */
export function causeOf(text: string, named: unknown): Cause {
  if (named === 'upstream') return { ...UPSTREAM, fix: FOLLOW_ITS_TEXT };
  if (named === 'invalid') return ARGUMENTS;
  if (named === 'unexpected') return { ...UNKNOWN, fix: "Read the server's log." };
  if (named) return { ...REFUSED, fix: FOLLOW_ITS_TEXT };
  const opening = openingOf(text);
  return SIGNS.find(([, ...signs]) => signs.some((sign) => sign.test(opening)))?.[0] ?? UNKNOWN;
}
