import { expect, test } from 'vitest';
import { readCompanySettings } from '../../src/cli/company-settings.ts';
import { ringi } from '../support/command.ts';

const SECRET = 'dummy-secret';
const BASE = { ISSUER: 'https://id.corp.example', CLIENT_ID: 'ringi', CLIENT_SECRET: SECRET };
const ENTRA = 'https://login.microsoftonline.com';
const envOf = (given) =>
  Object.fromEntries(Object.entries(given).map(([name, value]) => [`RINGI_OIDC_${name}`, value]));
const read = (given) => readCompanySettings(envOf(given));

test('empty variables are no settings, and given ones are tidied', () => {
  expect(read({ ISSUER: '', ONLY: 'false' })).toBeUndefined();
  expect(read({ ...BASE, DOMAINS: 'Corp.Example, 例え.jp', NAME: '社内 ID', ONLY: 'TRUE' })).toMatchObject({
    domains: ['corp.example', 'xn--r8jz45g.jp'],
    name: '社内 ID',
    isOnlyWay: true,
  });
});

test.each([
  ['https://accounts.google.com', 'Google'],
  [`${ENTRA}/00001111-aaaa-2222-bbbb-3333cccc4444/v2.0`, 'Microsoft'],
  ['https://corp.okta.com', 'Okta'],
  ['http://localhost:8080/realms/corp', undefined],
])('%s is taken, and named %s', (ISSUER, name) => {
  expect(read({ ...BASE, ISSUER })).toMatchObject({ name, domains: [], isOnlyWay: false });
});

test.each([
  ['no secret', { ...BASE, CLIENT_SECRET: ' ' }, 'also needs RINGI_OIDC_CLIENT_SECRET'],
  ['only domains', { DOMAINS: 'corp.example' }, 'also needs RINGI_OIDC_ISSUER'],
  ['passwords off with no provider', { ONLY: 'true' }, 'also needs RINGI_OIDC_ISSUER'],
  ['an unclear switch', { ...BASE, ONLY: 'yes please' }, 'true or false'],
  ['a misspelt name', { ...BASE, ONLLY: 'true' }, 'RINGI_OIDC_ONLLY is not a setting'],
  ['plain HTTP', { ...BASE, ISSUER: 'http://id.corp.example' }, 'takes an https URL'],
  ['a name that only begins like loopback', { ...BASE, ISSUER: 'http://localhost.example' }, 'takes an https URL'],
  ['the discovery address', { ...BASE, ISSUER: `${BASE.ISSUER}/.well-known/openid-configuration` }, 'issuer alone'],
  ['a user name', { ...BASE, ISSUER: 'https://a:b@id.corp.example' }, 'issuer alone'],
  ["Entra's shared issuer", { ...BASE, ISSUER: `${ENTRA}/common/v2.0` }, 'TENANT_ID'],
  ['a wildcard', { ...BASE, DOMAINS: '*.corp.example' }, 'exact domains'],
  ['an @', { ...BASE, DOMAINS: '@corp.example' }, 'exact domains'],
  ['an empty domain', { ...BASE, DOMAINS: ',' }, 'exact domains'],
  ['spaces for commas', { ...BASE, DOMAINS: 'a.example b.example' }, 'exact domains'],
  ['all of Gmail', { ...BASE, ISSUER: 'https://accounts.google.com', DOMAINS: 'gmail.com' }, 'Workspace domains'],
  ['a long name', { ...BASE, NAME: 'n'.repeat(41) }, 'at most 40'],
])('%s is an error', (_, given, words) => {
  expect(() => read(given)).toThrow(words);
});

test('the server does not start with bad settings, and does not print them', async () => {
  const { code, stdout, stderr } = await ringi(['serve', '--port', '0'], { env: envOf({ ...BASE, ISSUER: SECRET }) });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toContain('RINGI_OIDC_ISSUER takes an https URL');
  expect(stderr).not.toContain(SECRET);
});
