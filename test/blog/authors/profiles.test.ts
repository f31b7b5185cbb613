import { expect, test } from 'vitest';
import { ask } from '../../../src/approvals/asking.ts';
import { getApproval } from '../../../src/approvals/requests.ts';
import { PROFILE } from '../../../src/blog/authors/profile-kind.ts';
import { withoutArticleKinds } from '../../../src/blog/open.ts';
import { DAY, setClock, signInByLink } from '../../support/blog.ts';
import { startChatApp } from '../../support/chat-apps.ts';
import { countEntries, fieldsOf, problemOf } from '../../support/forms.ts';
import { onEachDatabase } from '../../support/needs.ts';
import { pageOf, startTeam, textOf, withBrowser } from '../../support/team.ts';
import { pictureFile, startAuthors } from './support.ts';

const TEAM = { aoki: 'writer', sato: 'editor' };
const BARE = { picture: null, biography: '', links: [] };

onEachDatabase((database) => {
  test("a writer's profile is shown whole to each reviewer, and becomes public with the last stamp", async () => {
    const site = await startAuthors(TEAM, { database });
    const { blog, aoki, sato, chief, reader, publishAs, pageAt, sendProfile, formOf, requestOf } = site;
    await publishAs(aoki, 'hello');
    await site.changeRoute(['editor', 'owner']);
    const form = await formOf(aoki);
    const changes = {
      picture_file: await pictureFile(),
      biography: ' <b>SRE</b>\r\n\r\n隠\u200Bし ',
      links: 'https://github.com/aoki\r\n\r\n https://gіthub.com/a\u202Eb \r\nhttps://github.com/aoki',
      address: 'haru',
    };
    await sendProfile(aoki, changes, form);
    const request = await requestOf(aoki);
    await sendProfile(aoki, changes, form);
    expect(await requestOf(aoki), 'sent again').toEqual(request);

    const { picture } = fieldsOf(await formOf(aoki));
    const links = ['https://github.com/aoki', 'https://xn--gthub-n2e.com/a%E2%80%AEb'];
    expect(await sato.browser.text(pageOf(request))).toContain(`src="/images/${picture}"`);
    const review = await sato.see(request);
    expect(review).toContain('every article by aoki@example.com');
    expect(review).toContain('a character that readers can’t see');
    expect(review).toContain('Not set After the change &lt;b&gt;SRE&lt;/b&gt; 隠&lt;U+200B&gt;し');
    expect(review).toContain(links.join(' '));
    expect(review).toContain('Made from the name After the change /authors/haru');

    await sato.approve(request);
    expect(await pageAt('aoki')).toMatchObject({ ...BARE, slug: 'aoki' });
    expect(await reader.status(`/images/${picture}`)).toBe(404);
    await chief.approve(request);
    expect(await pageAt('aoki')).toMatchObject({ slug: 'haru', picture, biography: '<b>SRE</b>\n\n隠\u200Bし', links });
    expect(await reader.status(`/images/${picture}`)).toBe(200);
    expect(await countEntries(blog, 'admin.profile')).toBe(1);
    expect(await chief.see('/admin/audit')).toMatch(/Changed a profile aoki@.*to change the profile of aoki@/);

    await sendProfile(aoki, { remove_picture: 'on' });
    const removal = await requestOf(aoki);
    expect(await sato.see(removal)).toMatch(/After the change Not set Biography No change/);
    for (const reviewer of [sato, chief]) await reviewer.approve(removal);
    expect(await pageAt('haru')).toMatchObject({ picture: null, links });
    expect(await reader.status(`/images/${picture}`)).toBe(404);
  });

  test('a picture is public for just as long as its person has a live article', async () => {
    const { sato, reader, publishAs, pageAt, sendProfile, formOf, credit } = await startAuthors(TEAM, { database });
    await sendProfile(sato, { picture_file: await pictureFile(), biography: 'Editor.', address: 'st' });
    const path = `/images/${fieldsOf(await formOf(sato)).picture}`;
    await publishAs(sato, 'about', { kind: 'page' });
    expect(await reader.status(path), 'with only a fixed page').toBe(404);
    expect(await pageAt('st')).toBeUndefined();

    const id = await publishAs(sato, 'hello');
    expect(await reader.status(path), 'published').toBe(200);
    expect((await pageAt('sato')).slug).toBe('st');
    expect((await sato.browser.post(`/admin${path}/delete`)).status, 'deleting it').toBe(409);
    await credit(id, { name: 'Guest' });
    expect(await reader.status(path), "someone else's").toBe(404);
    await credit(id, { adminId: sato.person.adminId });
    expect(await reader.status(path), 'theirs again').toBe(200);
    await sato.browser.post(`/admin/articles/${id}/unpublish`);
    expect(await reader.status(path), 'unpublished').toBe(404);

    expect((await sato.browser.post(`/admin${path}/delete`)).status, 'deleting it while private').toBe(409);
    await publishAs(sato, 'again');
    expect(await pageAt('st')).toMatchObject({ picture: path.split('/').at(-1), biography: 'Editor.' });
  });
});

test('a refused profile comes back with the reason at its field, with the text and with the picture', async () => {
  const { blog, aoki, sendProfile, requestOf, call } = await startAuthors(TEAM);
  const typed = { biography: '一行目\n二行目', links: 'https://example.com/', address: 'haru' };
  const refused = await (
    await sendProfile(aoki, { ...typed, address: '春', picture_file: await pictureFile() })
  ).text();
  const { picture } = fieldsOf(refused);
  expect(refused).toContain(`src="/images/${picture}"`);

  const sixLinks = [...'abcdef'].map((host) => `https://${host}.example`).join('\n');
  for (const [field, value, words] of [
    ['biography', 'あ'.repeat(501), 'limit of 500'],
    ['biography', 'a\n'.repeat(11), 'at most 10 lines'],
    ['biography', 'a\0b', 'NUL'],
    ['links', 'github.com/aoki', 'Write it in full'],
    ['links', 'javascript:alert(1)', 'not a web address'],
    ['links', 'https://a.example https://b.example', 'a line of its own'],
    ['links', 'https://github.com@evil.example/', 'link to evil.example has a user name'],
    ['links', `https://a.example/${'あ'.repeat(60)}`, 'once it is encoded'],
    ['links', sixLinks, 'at most 5 links'],
    ['address', '../admin', 'can’t be an address'],
    ['address', 'a'.repeat(51), 'limit of 50'],
    ['picture_file', new File(['text'], 'me.png'), 'image'],
  ]) {
    const page = await (await sendProfile(aoki, { ...typed, [field]: value }, refused)).text();
    expect(problemOf(page), words).toEqual({ field, message: expect.stringContaining(words) });
    const kept = { ...typed, picture, ...(field !== 'picture_file' && { [field]: value }) };
    for (const [name, text] of Object.entries(kept))
      expect(fieldsOf(page)[name].replaceAll('\r', ''), `${name}, after ${words}`).toBe(text);
  }
  const unfilled = /img_\w+/.exec((await call('upload_image', { alt: '' })).url)[0];
  expect((await sendProfile(aoki, { picture: unfilled })).status, 'an upload that an app could still fill').toBe(409);

  await sendProfile(aoki, { address: 'haru' }, refused);
  const { input } = await getApproval(blog, aoki.person, (await requestOf(aoki)).approval_id);
  expect(input.profile).toEqual({ ...typed, links: [typed.links], picture });
});

test('what was asked for stays in the form until it is approved or discarded', async () => {
  const { webhook, received } = await startChatApp('slack');
  const site = await startAuthors(TEAM, { webhook });
  const { aoki, sato, sendProfile, formOf, requestOf } = site;
  const biography = async () => fieldsOf(await formOf(aoki)).biography;
  await sendProfile(aoki, { biography: 'First.' });
  await expect.poll(() => received[0]?.text).toMatch(/aoki asks to change the profile of .*aoki/);
  const first = await requestOf(aoki);
  await sendProfile(aoki, { biography: 'Second.' });
  expect((await sato.approve(first)).status, 'the superseded one').toBe(409);

  await sato.reject(await requestOf(aoki), { note: 'Say more.' });
  expect(await aoki.see('/admin/account')).toMatch(/were rejected.*Say more\./);
  expect(await biography(), 'rejected').toBe('Second.');
  expect(await aoki.see('/admin/approvals')).toContain('Change a public profile');
  await aoki.browser.post('/admin/account/profile/discard');
  expect(await biography(), 'discarded').toBe('');
  expect(await aoki.see('/admin/approvals')).not.toContain('Change a public profile');

  await sendProfile(aoki, { biography: 'Third.' });
  const third = await requestOf(aoki);
  await sendProfile(aoki, { biography: '' });
  expect(await sato.see(third), 'keeping the present profile').toMatch(/has withdrawn.*Third\./);

  await sendProfile(aoki, { biography: 'Fourth.' });
  setClock(Date.now() + 8 * DAY);
  const later = withBrowser(await signInByLink(site, aoki.email));
  expect(await later.see('/admin/account')).toMatch(/Nobody decided.*Fourth\./);
});

test('a picture that was deleted, or an address that was taken, stands in the way of approval', async () => {
  const { aoki, sato, sendProfile, formOf, requestOf, publishAs, pageAt } = await startAuthors(TEAM);
  await publishAs(aoki, 'hello');
  async function expectBlocked(words) {
    const request = await requestOf(aoki);
    const page = await sato.browser.text(pageOf(request));
    expect(textOf(page)).toContain(words);
    expect(page).toMatch(/\/approve" disabled/);
    expect((await sato.approve(request)).status).toBe(409);
    expect(await pageAt('aoki')).toMatchObject({ ...BARE, slug: 'aoki' });
  }
  await sendProfile(aoki, { picture_file: await pictureFile(), biography: 'Kept.', address: 'sre' });
  await sato.browser.post(`/admin/images/${fieldsOf(await formOf(aoki)).picture}/delete`);
  await expectBlocked('The picture has been deleted');

  await sendProfile(aoki, {});
  await sendProfile(sato, { address: 'sre' });
  await expectBlocked('Another author has or had /authors/sre');
  await sendProfile(aoki, { address: 'haru' });
  await sato.approve(await requestOf(aoki));
  expect(await pageAt('haru')).toMatchObject({ picture: null, biography: 'Kept.' });
});

test('an owner clears the profile of someone who has left, whatever the route', async () => {
  const site = await startAuthors(TEAM);
  const { aoki, sato, chief, reader, publishAs, pageAt, sendProfile } = site;
  await publishAs(sato, 'hello');
  await sendProfile(sato, { picture_file: await pictureFile(), links: 'https://example.com', address: 'st' });
  const { picture } = await pageAt('st');
  const clear = ({ browser }) => browser.post('/admin/admins/clear-profile', { email: sato.email });
  expect((await clear(aoki)).status).toBe(403);

  await site.changeRoute(['aoki', 'owner']);
  await chief.browser.post('/admin/admins/disable', { email: sato.email });
  expect((await chief.see('/admin/admins')).match(/Clear profile/g)).toHaveLength(1);
  await clear(chief);
  expect(await pageAt('st')).toMatchObject({ ...BARE, slug: 'st', articles: ['hello'] });
  expect(await reader.status(`/images/${picture}`)).toBe(404);
  expect(await chief.see('/admin/admins')).not.toContain('Clear profile');
  expect(await chief.see('/admin/audit')).toContain('Changed a profile sato@example.com');
});

test('neither a token nor a server without the blog can touch a profile', async () => {
  const { blog, aoki, sendProfile, requestOf } = await startAuthors(TEAM);
  await sendProfile(aoki, { biography: 'Private.' });
  const { approval_id } = await requestOf(aoki);
  const answer = await aoki.app.client.callTool({ name: 'get_approval', arguments: { approval_id } });
  expect(answer.isError).toBe(true);
  const { subject, input } = await getApproval(blog, aoki.person, approval_id);
  const agent = { kind: 'agent', scope: 'write', adminId: aoki.person.adminId, tokenId: 2 };
  const asked = { subject, input: { ...input, profile: { ...input.profile, biography: 'By an app.' } } };
  await expect(ask(blog, agent, PROFILE, asked)).rejects.toThrow('Only a person');
  await expect(getApproval(withoutArticleKinds(blog), aoki.person, approval_id)).rejects.toMatchObject({
    kind: 'not_found',
  });

  const { chief } = await startTeam({}, { endpoints: [] });
  expect(await chief.see('/admin/account')).not.toContain('Public profile');
  for (const path of ['account/profile', 'account/profile/discard', 'admins/clear-profile'])
    expect((await chief.browser.post(`/admin/${path}`)).status, path).toBe(404);
});
