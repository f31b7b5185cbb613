import { expect, test } from 'vitest';
import { addDays } from '../../../src/blog/views/calendar.ts';
import { EMAIL, setClock, signInByLink, startBlog } from '../../support/blog.ts';
import { seriousFindings, signedIn } from '../../support/browser.ts';
import { describeWith } from '../../support/needs.ts';
import { startTeam, textOf } from '../../support/team.ts';
import { storeEarlierViews } from './support.ts';

test('a writer sees the views, and nobody does without signing in', async () => {
  setClock('2027-03-31T12:00:00Z');
  const { blog, aoki, reader, published } = await startTeam({ aoki: 'writer' });
  expect(await reader.status('/admin/views')).toBe(303);
  expect(await aoki.see('/admin/views')).toContain('No views yet.');

  const { id } = await published({ title: '<b>Bold</b>' });
  const hosts = Array.from({ length: 11 }, (_, n) => ['2027-03-30', id, `site${n}.example`, 12 - n]);
  await storeEarlierViews(blog, [['2027-03-18', id, '(none)', 70], ...hosts]);
  const week = await aoki.browser.text('/admin/views?days=7');
  expect(week).toContain('&lt;b&gt;Bold');
  expect(week, 'a link to a referrer').not.toContain('//site0');
  expect(textOf(week)).toContain('Views 77 +10% Previous period: 70 Daily average 11 Busiest day 77 Tue, Mar 30');
  expect(textOf(week)).toContain('site9.example 3 4% Show more');
  expect(await aoki.see('/admin/views?days=7&more=referrers')).toContain('site10.example 2');
  expect(await aoki.see('/admin/views?days=1')).toContain('No views in this period.');
  expect(await aoki.browser.status('/admin/views?article=99')).toBe(404);
});

test('a refused period comes back with its dates and filters, in Japanese too', async () => {
  const browser = await signInByLink(await startBlog(), EMAIL);
  const refused = await browser.request('/admin/views?from=2026-03-02&to=2026-03-01&author=%22Aoki', {
    headers: { 'accept-language': 'ja' },
  });
  expect(refused.status).toBe(400);
  expect(await refused.text()).toMatch(/"2026-03-02".*開始日が終了日より後.*"2026-03-01".*value="&quot;Aoki"/s);
  expect(await browser.status('/admin/views?days=many')).toBe(400);
});

describeWith('chromium', 'in a browser', () => {
  test('on a phone the page fits, the bars are to scale, and each ranking and bar filters it', async () => {
    const site = await startBlog();
    const long = await site.published({ title: 'とても長い題名'.repeat(12) });
    const short = await site.published({ title: 'Short' });
    const yesterday = addDays(new Date().toISOString().slice(0, 10), -1);
    await storeEarlierViews(site.blog, [
      [addDays(yesterday, -1), long.id, `${'a'.repeat(80)}.example`, 10],
      [yesterday, long.id, '(none)', 15],
      [yesterday, short.id, 'google.com', 25],
    ]);
    const { page, complaints } = await signedIn(site, '/admin/views', { viewport: { width: 390, height: 800 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    const heights = await page.locator('.bar').evaluateAll((bars) => bars.map((bar) => bar.getBBox().height));
    const [lower, higher] = heights.filter(Boolean);
    expect(higher / lower).toBeCloseTo(4);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await seriousFindings(page), colorScheme).toEqual([]);
    }

    const total = () => page.locator('.figure').first().textContent();
    for (const [name, link, views] of [
      ['an author', page.getByRole('link', { name: 'Editor' }), '50'],
      ['an article', page.getByRole('link', { name: 'とても長い' }), '25'],
      ['a referrer', page.getByRole('link', { name: 'Direct or unknown' }), '15'],
      ['no referrer', page.getByRole('link', { name: 'Remove the filter: Referring site' }), '25'],
      ['a day', page.locator(`.views-bars a[href*="from=${addDays(yesterday, -1)}"] .bar`), '10'],
    ]) {
      await link.click();
      await expect.poll(total, { message: name }).toBe(views);
    }
    expect(complaints).toEqual([]);
  });
});
