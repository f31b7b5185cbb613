import { type Command, Option } from 'commander';
import { wholeNumber } from '../options.ts';
import { printJson, printNote, printResult, printTable } from '../output.ts';

const LISTED = 20;

/** Accepted so that one set of flags fits every host command. Stored conversations need no server. */
export function unusedConfigOption(): Option {
  return new Option('--config <file>').hideHelp();
}

async function list(flags: { all?: boolean; json?: boolean }): Promise<void> {
  const [{ describeConversation, savedConversations }, { localTimeIn }] = await Promise.all([
    import('../../host/conversation/listing.ts'),
    import('../../base/time.ts'),
  ]);
  const saved = savedConversations();
  const conversations = (flags.all ? saved : saved.slice(0, LISTED)).map((one) => ({
    ...one,
    ...describeConversation(one.path),
  }));
  if (flags.json) return printJson({ conversations });
  if (!saved.length) return printNote('This folder has no conversation yet.');
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  printTable(
    ['ID', 'LAST USED', 'IN', 'TITLE'],
    conversations.map(({ id, changed, command = '', title }) => [
      id,
      localTimeIn(zone, changed.getTime()).slice(0, 16).replace('T', ' '),
      command,
      title,
    ]),
  );
  if (saved.length > conversations.length) printNote(`These are the latest of ${saved.length}. For all, give --all.`);
}

export function addConversationsCommand(program: Command): void {
  const conversations = program
    .command('conversations')
    .description("list this folder's conversations, or print a whole result")
    .option('--all', `list all, not only the latest ${LISTED}`)
    .option('--json', 'print them as JSON')
    .addOption(unusedConfigOption())
    .action(list);

  conversations
    .command('result')
    .description("print a whole result of this folder's latest conversation")
    .argument('[number]', 'by default its last result', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option('--conversation <id>', 'of that conversation')
    .action(async (number: number | undefined, flags: { conversation?: string }) => {
      const [{ Conversation }, { findConversation }, { wholeResult }] = await Promise.all([
        import('../../host/conversation/conversation.ts'),
        import('../../host/conversation/listing.ts'),
        import('../../host/conversation/whole-result.ts'),
      ]);
      printResult(wholeResult(Conversation.read(findConversation(flags.conversation)), number));
    });
}
