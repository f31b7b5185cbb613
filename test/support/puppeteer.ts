// For what runs in both browsers. Playwright, which the other browser tests use, cannot drive Firefox ESR.
import puppeteer from 'puppeteer-core';
import { onTestFinished } from 'vitest';
import { CHROMIUM_OFFLINE, noteComplaints } from './browser-rules.ts';
import { programs, scratchFolder } from './needs.ts';

// Neither looks up a name, so they reach only 127.0.0.1.
const OPTIONS = {
  chromium: {
    browser: 'chrome',
    headless: 'shell',
    // As root, it does not start with its sandbox.
    args: [CHROMIUM_OFFLINE, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
  },
  firefox: {
    browser: 'firefox',
    // Puppeteer's own preferences already turn off updates, telemetry and Safe Browsing.
    extraPrefsFirefox: {
      'network.dns.disabled': true,
      // Neither DNS over HTTPS nor a proxy looks names up for it.
      'network.trr.mode': 5,
      'network.proxy.type': 0,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'dom.push.connection.enabled': false,
    },
  },
};

/** Gives new signed-out pages, and collects what the browser complains of, such as a policy violation. */
export async function launchWithPuppeteer(name) {
  const browser = await puppeteer.launch({
    ...OPTIONS[name],
    executablePath: programs[name],
    // Without the locale, Chromium cannot upload a file whose name is Japanese.
    env: { PATH: process.env.PATH, HOME: scratchFolder(), LANG: 'C.UTF-8' },
    userDataDir: scratchFolder(),
    defaultViewport: { width: 1280, height: 720 },
  });
  onTestFinished(() => browser.close());
  const complaints = [];
  const newPage = async () => noteComplaints(await (await browser.createBrowserContext()).newPage(), complaints);
  return { newPage, complaints };
}

export const fieldIn = (page, label) => page.locator(`::-p-xpath(//label[normalize-space(text())="${label}"]//input)`);

/** Clicks the button or the link that has this text, and waits for the page that it leads to. */
export async function follow(page, tag, text) {
  const target = page
    .locator(`::-p-xpath(//${tag}[normalize-space()="${text}"])`)
    // A page that arrives soon after a click ignores the mouse for a moment, and Puppeteer would click all the same.
    .filter((element) => getComputedStyle(element).pointerEvents !== 'none');
  // `waitForNavigation` would end too early: a form calls `history.replaceState` as it is sent.
  await Promise.all([new Promise((resolve) => page.once('load', resolve)), target.click()]);
}

export const textAt = (page, selector) => page.$eval(selector, (element) => element.textContent);
