import { oneLine, shorten } from '../../../base/text.ts';
import { leavesOf, parseJson } from '../../../client/json.ts';
import type { CallAnswer, CallQuestion } from '../../policy/consent.ts';
import { copyMarker } from '../../policy/marks.ts';
import { isSameServer } from '../../policy/saved.ts';
import { paint } from '../style.ts';
import { type Dialog, shown, shownName } from './dialog.ts';

/** A text goes without quotes only where it can't be read as another value, and its ends can be seen. */
function spell(value: unknown): string {
  const isBare =
    typeof value === 'string' &&
    (value.includes('\n')
      ? value.trim() !== ''
      : value !== '' && value === value.trim() && parseJson(value) === undefined);
  return isBare ? value : JSON.stringify(value);
}

/** Every argument, whole, with what also stands in another server's data between « and ». */
function argumentsOf({ input, sources, server }: CallQuestion): string {
  if (!Object.keys(input).length) return paint('dim', 'no arguments');
  const leaves = leavesOf(input).map(([path, value]) => ({ path, text: spell(value) }));
  const foreign = sources.filter((source) => !isSameServer(source.server, server)).map(({ text }) => text);
  const mark = copyMarker(
    leaves.map(({ text }) => text),
    foreign,
  );
  return leaves
    .map(({ path, text }) => {
      const value = mark(text)
        .map((span) =>
          span.isCopied ? `«${shown(span.text)}»`.replace(/.+/g, (line) => paint('red', line)) : shown(span.text),
        )
        .join('');
      return `${paint('cyan', `${shownName(path)}:`)}${value.includes('\n') ? `\n${value.replace(/^/gm, '    ')}` : ` ${value}`}`;
    })
    .join('\n');
}

export async function askAboutCall(dialog: Dialog, question: CallQuestion): Promise<CallAnswer> {
  const { server, tool, needsPermission, changes, flowsFrom, mayRepeat } = question;
  const name = shownName(`${server.name}/${tool.name}`);
  const from = flowsFrom.map((other) => other.name).join(', ');

  dialog.title(`Call ${name}?`);
  if (tool.description) dialog.body(paint('dim', shown(shorten(oneLine(tool.description), 160))));
  for (const change of changes) dialog.body(`${paint('yellow', 'Changed:')} ${shownName(change)}`);
  dialog.body(argumentsOf(question));
  // Below the arguments, which may be long enough to push anything above them off the screen.
  const cautions = [
    changes.length > 0 && 'Its permission has lapsed, because of the changes above.',
    from &&
      `This conversation holds data from ${from}, which this call may pass to ${server.name}. Copied text is «marked».`,
    mayRepeat && 'An earlier call of this tool got no answer, and may have been carried out.',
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
