// What the posts of one import share.

import type { Blog } from '../../blog.ts';
import type { PostFacts } from '../../imports/articles.ts';
import type { Plan } from '../../imports/plan.ts';
import { createExportedImages } from './exported-images.ts';
import type { ExportedBlog } from './exported-post.ts';
import { createImageImporter, type Fetching } from './images.ts';
import { createLinkChecks, type LinkChecks } from './link-checks.ts';
import { createPreviewImporter, type PreviewImporter } from './link-previews.ts';
import { createLinkResolver, type PostAddresses } from './links.ts';
import { createFileFinder } from './local-files.ts';
import { createOldAddresses } from './old-addresses.ts';
import type { Resolvers } from './relink.ts';
import type { Source } from './source.ts';

export interface Run extends Resolvers {
  blog: Blog;
  /** Where the posts come from, as the records have it. */
  origin: Pick<PostFacts['identity'], 'old_blog' | 'root'>;
  exportedBlog: ExportedBlog | undefined;
  previews: PreviewImporter;
  linkChecks: LinkChecks;
}

export function startRun(
  blog: Blog,
  { root, oldBlog, files }: Source,
  { posts, plan, oldBlogName }: { posts: PostAddresses[]; plan: Plan; oldBlogName: string },
  fetching: Fetching,
): Run {
  const addresses = posts.flatMap(({ address }) => address ?? []);
  const old = createOldAddresses(oldBlog, addresses);
  const local = files && { folder: files.folder, find: createFileFinder(files.folder, oldBlog, old) };
  return {
    blog,
    origin: { old_blog: oldBlogName, root },
    images: createImageImporter(blog, { old, local, ...fetching }),
    previews: createPreviewImporter(blog, fetching),
    linkChecks: createLinkChecks(),
    resolveLink: createLinkResolver(oldBlog, old, posts, plan),
    exportedBlog: files && {
      site: files.site,
      folder: files.folder,
      images: createExportedImages(blog, files.folder, files.manifest),
    },
  };
}
