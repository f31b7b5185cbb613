import { expect, test } from 'vitest';
import { toStep } from '../../src/host/trace/steps.ts';
import { raw, sdk, workplace } from '../support/host.ts';
import { scriptedModel } from '../support/model.ts';

test('the trace has every step with its duration and what was sent, and no secret', async () => {
  const env = { OPENAI_COMPATIBLE_API_KEY: 'the-model-key', MINE: 'from-the-entry' };
  const place = workplace({ a: { ...raw({ tools: ['echo', 'wipe'] }), env: { API_TOKEN: `\${MINE}` } } }, env);
  const secrets = [
    'the-model-key',
    'from-the-entry',
    `ghp_${'a'.repeat(36)}`,
    'password=hunter2',
    'postgres://me:swordfish@db',
  ];
  await place.run(
    ['--allow', 'a/echo'],
    [['a__echo', { say: `認証 ${secrets.join(' ')}\u001B[2J`, api_key: 'plain', max_tokens: 'nine' }], ['a__wipe']],
  );
  await place.ringi(['chat', ...(await scriptedModel()).flags]);

  const { stdout } = await place.ringi(['trace']);
  const sent =
    '{"say":"認証 *** *** *** password=*** postgres://me:***@db\\u001b[2J","api_key":"***","max_tokens":"nine"}';
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) =>
        line
          .replace(/^ +\d+\.\d\d s +/, '')
          .replace(/^\d+ ms/, 'N ms')
          .replace(/ +/g, ' '),
      ),
  ).toEqual([
    'N ms connect a revision 2025-11-25, given API_TOKEN',
    'N ms list a 2 tools',
    'N ms model openai-compatible:scripted 2 to call; 100 tokens in, 7 out',
    'N ms approval a/echo allowed by --allow',
    expect.stringMatching(/^N ms approval a\/wipe denied\. /),
    `call a/echo sent ${sent}`,
    expect.stringMatching(/^N ms result a\/echo ok: echo got \{"say":"認証 \*\*\* \*\*\* \*\*\* password=\*\*\*/),
    'N ms model openai-compatible:scripted answer; 100 tokens in, 7 out',
  ]);
  expect(stdout).not.toMatch(/the-model-key|from-the-entry|ghp_|hunter2|swordfish|plain/);
});

test("the trace shows an attachment, a server's failure and the model's", async () => {
  const place = workplace({ n: sdk(), gone: { command: 'no-such-program' } });
  expect(await place.ringi(['trace'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no conversation yet'),
  });
  await place.ringi(['run', 'See @n:notes://readme', ...(await scriptedModel(401)).flags]);
  expect((await place.ringi(['trace'])).stdout).toMatch(
    /error +gone +\[launch\].*n\/read_resource +sent \{"uri":"notes:\/\/readme"\}.*error +\[model\] .*refused the key/s,
  );
});

test("in the diagram, a server's or a model's text stays inside its label", async () => {
  const place = workplace({ 'a;b': raw() });
  const { toolNames } = await place.run([]);
  await place.run(['--allow', '*'], [[toolNames(0).at(-1), { x: 'a;\nNote over Host: <b>%%#' }]]);
  const lines = (await place.ringi(['trace', '--mermaid'])).stdout.trimEnd().split('\n');
  expect(lines.slice(0, 5)).toEqual([
    'sequenceDiagram',
    '  actor User',
    '  participant Host',
    '  participant Model',
    '  participant S0 as a#59;b',
  ]);
  expect(lines).toContain(
    '  Host->>S0: echo #123;#34;x#34;#58;#34;a#59;#92;nNote over Host#58; #60;b#62;#37;#37;#35;#34;#125;',
  );
  for (const line of lines.slice(5))
    expect(line).toMatch(/^ {2}(\w+--?(>>|x)\w+|Note over [\w,]+): ([^;#<%:]|#\d+;)+$/);
});

const pem = (body) => `-----BEGIN RSA PRIVATE KEY-----${body}-----END RSA PRIVATE KEY-----\nand more`;

test.each([
  [
    'values that are not strings',
    { password: 123456, credentials: { pass: 'x' } },
    { password: '***', credentials: '***' },
  ],
  [
    'fields that are named as keys',
    { secretAccessKey: 'x', secret_key: 'x', key: 'x' },
    { secretAccessKey: '***', secret_key: '***', key: 'x' },
  ],
  [
    'variables in a log',
    { log: 'AWS_SECRET_ACCESS_KEY=abcd/efgh SECRET_KEY: abcd' },
    { log: 'AWS_SECRET_ACCESS_KEY=*** SECRET_KEY: ***' },
  ],
  [
    'HTTP headers in a log',
    { log: 'Authorization: Basic bWU6cHc=\nCookie: id=1; b=2\nok' },
    { log: 'Authorization: Basic ***\nCookie: ***\nok' },
  ],
  ['a PEM file', { log: pem('\nProc-Type: 4,ENCRYPTED\n\nMIIE\n') }, { log: pem('***') }],
])('the trace masks the secrets in %s, and keeps the rest', (_, input, masked) => {
  expect(toStep({ type: 'call', id: '1', server: 'a', tool: 'echo', input }, []).input).toEqual(masked);
});
