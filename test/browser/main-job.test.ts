import { expect, test } from 'vitest';
import { launch } from '../support/browser.ts';
import { ringiServe } from '../support/command.ts';
import { doMainJob } from '../support/main-job.ts';
import { describeWith } from '../support/needs.ts';

describeWith('chromium', 'in Chromium', () => {
  test('an AI app drafts, a person approves, and only then readers read', async () => {
    const { newPage, complaints } = await launch();
    await doMainJob(await ringiServe(), newPage);
    expect(complaints).toEqual([]);
  });
});
