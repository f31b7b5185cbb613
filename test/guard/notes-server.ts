import { z } from 'zod';
import { EnglishRefusal } from '../../src/base/refusal.ts';
import { READS_ONLY } from '../../src/guard/definitions.ts';
import { zodTools } from '../../src/guard/tools/zod-tools.ts';

const named = (name) => ({ name, title: name, description: `The ${name}.` });
const crash = async () => {
  throw new Error('select * from secrets in /srv/notes.db');
};
const tool = (name, run, input = {}, readOnly = true) => ({
  ...named(name),
  input: z.strictObject(input),
  hints: { ...READS_ONLY, readOnly },
  run,
});

export const notesServer = {
  name: 'notes',
  title: 'Notes',
  instructions: 'Read before you write.',
  tools: zodTools([
    tool('greet', async ({ name }, user) => ({ greeting: `${user} greets ${name}` }), { name: z.string() }),
    tool('save', async () => ({ saved: true }), {}, false),
    tool('refuse', () => Promise.reject(new EnglishRefusal('Pick another note.'))),
    tool('crash', crash),
  ]),
  resources: [
    { ...named('index'), uri: 'notes://index', mimeType: 'text/plain', read: async (user) => `${user}'s notes` },
    { ...named('broken'), uri: 'notes://broken', mimeType: 'text/plain', read: crash },
  ],
  resourceTemplates: [
    {
      ...named('note'),
      uriTemplate: 'notes://note/{id}',
      mimeType: 'text/plain',
      read: async ({ id }) => `note ${id}`,
    },
  ],
  prompts: [
    {
      ...named('summarize'),
      input: z.strictObject({ id: z.string().describe('Which note.'), tone: z.string().optional() }),
      write: async ({ id }) => `Summarize ${id}.`,
    },
  ],
};
