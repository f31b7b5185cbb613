import { posix } from 'node:path';
import { z } from 'zod';
import { EnglishRefusal, orRefusal, Refusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import { cleanPreview, type LinkPreview } from '../../articles/link-previews.ts';
import type { Folder } from '../folder.ts';
import type { ExportedImages } from './exported-images.ts';

const PREVIEWS = z.array(
  z.object({
    url: z.string().refine((url) => URL.canParse(url)),
    title: z.string(),
    description: z.string(),
    site_name: z.string(),
    image: z.object({ file: z.string(), sha256: z.string() }).nullable(),
    player: z.string().nullable(),
  }),
);

async function readFile(folder: Folder, path: string): Promise<z.infer<typeof PREVIEWS>> {
  const file = folder.find(path);
  if (!file) throw new EnglishRefusal('There is no such file in the folder.');
  const text = await folder.readText(file);
  try {
    return PREVIEWS.parse(JSON.parse(text));
  } catch {
    throw new EnglishRefusal('It is not as an export writes it.');
  }
}

/** What can't be read is left out with a warning, since a card works without it. */
export async function readExportedPreviews(
  folder: Folder,
  images: ExportedImages,
  path: string,
  warnings: string[],
): Promise<LinkPreview[]> {
  const written = await orRefusal(() => readFile(folder, path));
  if (written instanceof Refusal) {
    warnings.push(`The link previews in ${quote(path)} were not taken in. ${written.message}`);
    return [];
  }
  const previews: LinkPreview[] = [];
  for (const { image, ...rest } of written) {
    const taken =
      image && (await orRefusal(() => images.take(posix.join(posix.dirname(path), image.file), [image.sha256])));
    if (taken instanceof Refusal)
      warnings.push(`The picture for ${quote(rest.url)} was not taken in. ${taken.message}`);
    previews.push(cleanPreview({ ...rest, image: taken instanceof Refusal ? null : taken }));
  }
  return previews;
}
