/** The URL is always on the screen too, so a machine with no browser loses nothing. */
export async function openInBrowser(url: URL): Promise<void> {
  const { default: open } = await import('open');
  const opener = await open(url.href).catch(() => undefined);
  opener?.on('error', () => {});
}
