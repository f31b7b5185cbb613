import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { EMAIL, PASSWORD } from './blog.ts';
import { CHROMIUM_OFFLINE, noteComplaints } from './browser-rules.ts';
import { programs, scratchFolder } from './needs.ts';

/** Gives new signed-out pages, and collects what the browser complains of, such as a policy violation. */
export async function launch() {
  const browser = await chromium.launch({
    executablePath: programs.chromium,
    env: { PATH: process.env.PATH, HOME: scratchFolder() },
    args: [CHROMIUM_OFFLINE],
  });
  onTestFinished(() => browser.close());
  const complaints = [];
  const newPage = async (options) => noteComplaints(await browser.newPage(options), complaints);
  return { newPage, complaints };
}

export async function submitCredentials(page, button) {
  await page.getByLabel('Email').fill(EMAIL);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: button }).click();
}

/** A page of a new browser, signed in and at this path. */
export async function signedIn(site, path, options) {
  const { newPage, complaints } = await launch();
  const page = await newPage(options);
  await page.goto(new URL(path, site.origin).href);
  await page.locator('[name=email]').fill(EMAIL);
  await page.locator('[name=password]').fill(PASSWORD);
  await page.locator('button[type=submit]').click();
  await page.locator('[action="/admin/sign-out"]').waitFor();
  // Its fields can be filled before its scripts have run.
  await page.waitForLoadState();
  return { page, complaints };
}

export const bodyOf = (page) => page.locator('.cm-content');
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export async function seriousFindings(page) {
  await page.evaluate(axe.source);
  // Describing each element that passed, and sending that here, takes longer than the checks.
  const violations = await page.evaluate(
    async () => (await window.axe.run({ resultTypes: ['violations'] })).violations,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
