import { z } from 'zod';
import { pageResult } from '../../base/result-size.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import * as topics from '../articles/topics.ts';
import { cursor, defineTool } from './context.ts';

export const listTopics = defineTool({
  name: 'list_topics',
  title: 'List topics',
  description:
    'Returns `topics`, each with how many articles have it and how many of those are published, and `next_cursor`. Use it before choosing topics, to reuse their spelling. A new topic needs no call: name it on an article.',
  input: z.strictObject({ cursor }),
  hints: READS_ONLY,
  run: async (input, { blog, agent }) =>
    pageResult('topics', await topics.listTopics(blog, agent, input.cursor), (topic) => topic),
});
