import { type Command, Option } from 'commander';
import type { Blog } from '../blog/blog.ts';
import type { Location } from '../blog/open.ts';

export function blogCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .addOption(
      new Option('--data <dir>', 'the folder of the SQLite database').env('RINGI_DATA').default('./ringi-data'),
    )
    .addOption(new Option('--database <url>', 'a PostgreSQL URL, in place of --data').env('RINGI_DATABASE'))
    .hook('preAction', (command) => {
      if (command.getOptionValueSource('data') !== 'cli') return;
      if (command.getOptionValueSource('database') === 'cli')
        command.error('error: give --data or --database, not both');
      // A flag that was typed wins over a variable that was inherited.
      command.setOptionValue('database', undefined);
    });
}

/** Most commands refuse a folder with no blog in it, so that a mistyped path doesn't start an empty one. */
export async function withBlog(
  location: Location,
  work: (blog: Blog) => Promise<void>,
  options = { create: false },
): Promise<void> {
  const { closeBlog, openBlog } = await import('../blog/open.ts');
  const blog = await openBlog(location, options);
  try {
    await work(blog);
  } finally {
    await closeBlog(blog);
  }
}
