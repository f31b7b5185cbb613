// What holds for a browser, whether Playwright or Puppeteer drives it.
export const CHROMIUM_OFFLINE = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** Adds to `complaints` the page's uncaught errors and its console's, such as a policy violation. */
export function noteComplaints(page, complaints) {
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (line) => {
    if (line.type() === 'error' && !line.text().includes('status of 404')) complaints.push(line.text());
  });
  return page;
}
