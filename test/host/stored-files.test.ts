import { expect, test } from 'vitest';
import { sha256 } from '../../src/base/secrets.ts';
import { raw, workplace } from '../support/host.ts';
import { startIssuer, startResource } from '../support/issuer.ts';

// Written out, since a test that saves with today's code and loads with it too would miss a renamed key.

test('a sign-in in format 1 is used', async () => {
  const issuer = await startIssuer();
  const { url } = await startResource(issuer);
  issuer.access.set('Bearer saved', url);
  const place = workplace({ a: { url } });
  const tokens = { access_token: 'saved', token_type: 'Bearer' };
  place.write('.config/ringi/oauth.json', { format: 1, tokens: [{ issuer: issuer.origin, resource: url, tokens }] });
  expect((await place.toolNames()).names).toEqual(['a/save']);
});

test('a conversation in format 1 still knows which outcomes are unknown', async () => {
  const place = workplace({ a: raw({ tools: ['unknown', 'settled'] }) });
  const lines = [
    '{"format":1}',
    '{"messages":[{"role":"user","content":"Go."}]}',
    '{"doubt":{"tool":"a/unknown","isOpen":true}}',
    '{"doubt":{"tool":"a/settled","isOpen":true}}',
    '{"doubt":{"tool":"a/settled","isOpen":false}}',
  ];
  place.write(`.config/ringi/conversations/${sha256(place.cwd).slice(0, 16)}/saved.jsonl`, lines.join('\n'));
  const { results } = await place.run(['--resume', '--allow', '*'], [['a__unknown'], ['a__settled']]);
  expect(results()).toEqual([expect.stringContaining('may have been carried out'), 'settled got {}']);
});
