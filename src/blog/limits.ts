/** In characters, but for the counts. */
export const LIMITS = {
  body: 1_000_000,
  title: 300,
  summary: 1000,
  slug: 100,
  topic: 50,
  url: 2000,
  oldPath: 500,
  alt: 1000,
  siteName: 100,
  previewTitle: 200,
  previewDescription: 300,
  query: 200,
  section: 2000,
  topicCount: 30,
  imageCount: 1000,
  /** Of one request for many articles. Approving it holds the lock for writing, which others wait 10 s for. */
  batchSize: 400,
};
