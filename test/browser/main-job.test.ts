import { expect, test } from 'vitest';
import { ringiServe } from '../support/command.ts';
import { doMainJob } from '../support/main-job.ts';
import { describeWith } from '../support/needs.ts';
import { launchWithPuppeteer } from '../support/puppeteer.ts';

for (const [browser, title] of Object.entries({ chromium: 'in Chromium', firefox: 'in Firefox' })) {
  describeWith(browser, title, () => {
    test('an AI app drafts, a person approves, and only then readers read', async () => {
      const { newPage, complaints } = await launchWithPuppeteer(browser);
      await doMainJob(await ringiServe(), newPage);
      expect(complaints).toEqual([]);
    });
  });
}
