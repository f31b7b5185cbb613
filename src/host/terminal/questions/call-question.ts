import { oneLine, shorten } from '../../../base/text.ts';
import { leavesOf, parseJson } from '../../../client/json.ts';
import type { CallAnswer, CallQuestion } from '../../policy/consent.ts';
import { isSameServer } from '../../policy/saved-permissions.ts';
import { paint } from '../style.ts';
import { visibleLine, visibleText } from '../visible-text.ts';
import { copiedTextFinder } from './copied-text.ts';
import type { Dialog } from './dialog.ts';

/** A string is shown without quotes only if it can't be mistaken for another value, and hides no spaces at its ends. */
function formatValue(value: unknown): string {
  const isBare =
    typeof value === 'string' &&
    (value.includes('\n')
      ? value.trim() !== ''
      : value !== '' && value === value.trim() && parseJson(value) === undefined);
  return isBare ? value : JSON.stringify(value);
}

/** Every argument, whole, with any text that also appears in another server's data between « and ». */
function argumentsOf({ input, sources, server }: CallQuestion): string {
  if (!Object.keys(input).length) return paint('dim', 'no arguments');
  const leaves = leavesOf(input).map(([path, value]) => ({ path, text: formatValue(value) }));
  const fromOtherServers = sources.filter((source) => !isSameServer(source.server, server)).map(({ text }) => text);
  const findCopied = copiedTextFinder(
    leaves.map(({ text }) => text),
    fromOtherServers,
  );
  return leaves
    .map(({ path, text }) => {
      const value = findCopied(text)
        .map((span) =>
          span.isCopied
            ? `«${visibleText(span.text)}»`.replace(/.+/g, (line) => paint('red', line))
            : visibleText(span.text),
        )
        .join('');
      return `${paint('cyan', `${visibleLine(path)}:`)}${value.includes('\n') ? `\n${value.replace(/^/gm, '    ')}` : ` ${value}`}`;
    })
    .join('\n');
}

export async function askAboutCall(dialog: Dialog, question: CallQuestion): Promise<CallAnswer> {
  const { server, tool, needsPermission, changes, flowsFrom, hasUnknownOutcome } = question;
  const name = visibleLine(`${server.name}/${tool.name}`);
  const from = flowsFrom.map((other) => other.name).join(', ');

  dialog.title(`Call ${name}?`);
  if (tool.description) dialog.body(paint('dim', visibleText(shorten(oneLine(tool.description), 160))));
  for (const change of changes) dialog.body(`${paint('yellow', 'Changed:')} ${visibleLine(change)}`);
  dialog.body(argumentsOf(question));
  // Below the arguments, which may be long enough to push anything above them off the screen.
  const cautions = [
    changes.length > 0 && 'Its permission was revoked, because of the changes above.',
    from &&
      `This conversation holds data from ${from}, which this call may pass to ${server.name}. Copied text is shown «like this».`,
    hasUnknownOutcome && 'An earlier call of this tool got no answer, and may have been carried out.',
  ];
  for (const caution of cautions) if (caution) dialog.caution(caution);

  const choice = await dialog.choose({
    y: 'once',
    a: needsPermission && 'always allow this tool',
    f: from && `always allow ${from} → ${server.name}`,
    b: needsPermission && from && 'both',
    n: 'no',
  });
  if (choice === 'n') return { isAllowed: false, reason: await dialog.text('Reason for the model (optional)') };
  return { isAllowed: true, saveTool: choice === 'a' || choice === 'b', saveFlows: choice === 'f' || choice === 'b' };
}
