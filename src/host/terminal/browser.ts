/** The URL is always on the screen too, so a missing browser is not an error. */
export async function openInBrowser(url: URL): Promise<void> {
  const { default: open } = await import('open');
  const opener = await open(url.href).catch(() => undefined);
  opener?.on('error', () => {});
}
