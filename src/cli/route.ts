import type { Command } from 'commander';
import { OPERATOR } from '../audit/actor.ts';
import { inEnglish } from '../base/message.ts';
import { EnglishRefusal } from '../base/refusal.ts';
import type { Blog } from '../blog/blog.ts';
import type { Location } from '../blog/open.ts';
import { blogCommand, withBlog } from './blog-command.ts';
import { printNote, printResult } from './output.ts';

const useCases = () => import('../blog/publishing/route.ts');

/** For a command that has changed the route or the people. */
export async function warnAboutRoute(blog: Blog): Promise<void> {
  const { warning } = await (await useCases()).getRoute(blog, OPERATOR);
  if (warning) printNote(`Warning: ${inEnglish(warning)} See ringi route.`);
}

async function printRoute(blog: Blog): Promise<void> {
  const { route, people } = await (await useCases()).getRoute(blog, OPERATOR);
  const { writeStep } = await import('../approvals/routes/typed-route.ts');
  for (const [index, step] of route.steps.entries()) printResult(`${index + 1}. ${writeStep(step, people)}`);
  printResult(
    route.notRequester
      ? 'The person who asks stamps no step (--not-requester).'
      : 'The person who asks may stamp a step.',
  );
}

export function addRouteCommand(program: Command): void {
  blogCommand(program, 'route', 'show or set who has to stamp before anything becomes public')
    .argument('[steps...]', 'in order; each is a role (writer, editor or owner), or emails joined by commas')
    .option('--not-requester', 'the person who asks, or whose app asks, stamps no step')
    .action((steps: string[], { notRequester = false, ...location }: Location & { notRequester?: boolean }) => {
      if (notRequester && !steps.length)
        throw new EnglishRefusal('Give the steps too, as in: ringi route editor --not-requester');
      // A space after a comma makes the shell split one step into two.
      const broken = steps.find((step) => /^\s*[,、，]|[,、，]\s*$/.test(step));
      if (broken)
        throw new EnglishRefusal(
          `The step "${broken}" starts or ends with a comma. Join a step's emails without spaces.`,
        );
      return withBlog(location, async (blog) => {
        if (steps.length) await (await useCases()).setRoute(blog, OPERATOR, { steps, notRequester });
        await printRoute(blog);
        await warnAboutRoute(blog);
      });
    });
}
