import { oneLine, shorten } from '../../../base/text.ts';
import type { CallAnswer, CallQuestion } from '../../policy/consent.ts';
import { paint } from '../style.ts';
import { visibleLine, visibleText } from '../visible-text.ts';
import { showArguments } from './call-arguments.ts';
import type { Dialog } from './dialog.ts';

export async function askAboutCall(dialog: Dialog, question: CallQuestion): Promise<CallAnswer> {
  const { server, tool, needsPermission, changes, flowsFrom, hasUnknownOutcome } = question;
  const name = visibleLine(`${server.name}/${tool.name}`);
  const from = flowsFrom.map((other) => other.name).join(', ');

  dialog.title(`Call ${name}?`);
  if (tool.description) dialog.body(paint('dim', visibleText(shorten(oneLine(tool.description), 160))));
  for (const change of changes) dialog.body(`${paint('yellow', 'Changed:')} ${visibleLine(change)}`);
  showArguments(dialog, question);
  // Below the arguments, so that they are on the same page as the choices.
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
