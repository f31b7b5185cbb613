import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { addImage, reserveImage } from '../images/uploads.ts';
import { paths } from '../paths.ts';
import { ADDS, defineTool } from './context.ts';

export const uploadImage = defineTool({
  name: 'upload_image',
  title: 'Upload an image',
  description:
    "Adds a PNG, JPEG, GIF, WebP or AVIF image of at most 10 MB and 50 megapixels. Returns its `url`, and `markdown` for the body. It stays private until a published article shows it. For a real file, leave out data_base64: the result then has an `upload_url` that takes one image within 15 minutes, by `curl -T FILE UPLOAD_URL` or in the user's browser. It cannot fetch an image from a URL.",
  input: z.strictObject({
    alt: z.string().describe('What the image shows, for readers who cannot see it. At most 1,000 characters.'),
    data_base64: z.string().optional().describe('The file in base64. Only for small images, under about 40 KB.'),
  }),
  hints: ADDS,
  async run({ alt, data_base64 }, { blog, agent, origin }) {
    if (data_base64) {
      const { path, markdown } = await addImage(blog, agent, alt, decodeBase64(data_base64));
      return { url: origin + path, markdown };
    }
    const { path, markdown, secret, expiresAt } = await reserveImage(blog, agent, alt);
    const upload_url = origin + paths.upload(secret);
    return {
      url: origin + path,
      markdown,
      upload_url,
      upload_expires_at: expiresAt,
      message: `The image is empty until its file is sent. Run: curl -T FILE ${upload_url} - or ask the user to open upload_url.`,
    };
  },
});

function decodeBase64(text: string): Uint8Array {
  const data = text.replace(/^data:[\w/+.-]+;base64,/, '');
  // Buffer.from would pass over anything else in silence.
  if (/[^\w+/=\s-]/.test(data)) {
    throw new EnglishRefusal(
      'data_base64 is not base64. To send a file, leave it out and use the upload_url. URLs are never fetched.',
    );
  }
  return Buffer.from(data, 'base64');
}
