import type { Person } from '../../audit/actor.ts';
import type { CachedResponse } from '../../web/cached-response.ts';
import type { Blog } from '../blog.ts';
import type { Look } from '../look/look.ts';
import { readLatest } from '../publishing/live/live-articles.ts';
import { getSite } from '../settings/site.ts';
import { shareCard } from './files/drawn-images.ts';
import { articlePage } from './pages/article-page.tsx';
import { frontPage } from './pages/front-page.tsx';

/** For a frame: the latest article's page or share card, or else the front page, in a look that is not saved. */
export async function previewLook(
  blog: Blog,
  person: Person,
  { look, origin, shown }: { look: Look; origin: string; shown: string },
): Promise<CachedResponse> {
  const context = { site: await getSite(blog, person), look, origin, previewer: person };
  const [latest] = await readLatest(blog, person, 1);
  if (shown === 'card') return shareCard(blog, context, latest?.title);
  return shown === 'article' && latest ? articlePage(blog, context, latest) : frontPage(blog, context, 1);
}
