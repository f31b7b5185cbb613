import { z } from 'zod';
import { READS_ONLY } from '../../guard/definitions.ts';
import { getGuide } from '../style/guide.ts';
import { defineTool } from './context.ts';

export const getMarkdownGuide = defineTool({
  name: 'get_markdown_guide',
  title: 'Read the writing guide',
  description:
    "Returns `guide`: this blog's Markdown dialect and house style, how to add images, and how a draft gets published. Read it once before you create or edit an article. It is not needed for reading.",
  input: z.strictObject({}),
  hints: READS_ONLY,
  run: async (_, { blog, agent }) => ({ guide: await getGuide(blog, agent) }),
});
