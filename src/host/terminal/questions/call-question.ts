import { counted, oneLine, shorten } from '../../../base/text.ts';
import { namesOf } from '../../policy/identity.ts';
import type { CallAnswer, CallQuestion, Grant } from '../../policy/question.ts';
import { paint } from '../style.ts';
import { visibleLine, visibleText } from '../visible-text.ts';
import { showArguments } from './call-arguments.ts';
import type { Choices, Dialog } from './dialog.ts';

const GRANTS = {
  y: [],
  c: ['conversation'],
  a: ['tool'],
  f: ['flows'],
  b: ['tool', 'flows'],
  s: ['toolSet'],
  l: ['local'],
  sl: ['toolSet', 'local'],
} satisfies Record<string, Grant[]>;

function cautionsOf({ server, changes, flowsFrom, hasUnknownOutcome }: CallQuestion): string[] {
  const holders = new Set(flowsFrom.flatMap(({ through }) => through ?? []));
  const passedOn = [...holders].map((holder) => {
    const origins = namesOf(flowsFrom.filter(({ through }) => through === holder));
    return `Results from ${holder} may hold data that it got earlier from ${origins}, which this call may pass to ${server.name}.`;
  });
  const direct = namesOf(flowsFrom.filter(({ through }) => !through));
  return [
    changes.length > 0 && 'Its permission was revoked, because of the changes above.',
    direct &&
      `This conversation holds data from ${direct}, which this call may pass to ${server.name}. Copied text is shown «like this».`,
    ...passedOn,
    hasUnknownOutcome && 'An earlier call of this tool got no answer, and may have been carried out.',
  ].flatMap((caution) => caution || []);
}

/** A group for each reach: this call or conversation, this tool or flow, the whole server. */
function choicesOf(question: CallQuestion): Choices<keyof typeof GRANTS | 'n'>[] {
  const { server, tool, needsPermission, flowsFrom, toolSet, offersLocal } = question;
  const flow = flowsFrom.length > 0 && `${namesOf(flowsFrom)} → ${server.name}`;
  const asked = [needsPermission && 'this tool', flow].filter(Boolean).join(' and ');
  const offersToolSet = needsPermission && toolSet.includes(tool);
  return [
    { y: 'once', c: asked && `allow ${asked} for this conversation` },
    {
      a: needsPermission && 'always allow this tool',
      f: flow && `always allow ${flow}`,
      b: needsPermission && flow && 'both',
    },
    {
      s: offersToolSet && `always allow ${counted(toolSet.length, 'tool')} of ${server.name}, as listed now`,
      l: offersLocal && `I know ${server.name} keeps data on this computer: let any data go to it`,
      sl: offersToolSet && offersLocal && 'both s and l',
      n: 'no',
    },
  ];
}

export async function askAboutCall(dialog: Dialog, question: CallQuestion): Promise<CallAnswer> {
  const { server, tool, changes } = question;
  dialog.title(`Call ${visibleLine(`${server.name}/${tool.name}`)}?`);
  if (tool.description) dialog.body(paint('dim', visibleText(shorten(oneLine(tool.description), 160))));
  for (const change of changes) dialog.body(`${paint('yellow', 'Changed:')} ${visibleLine(change)}`);
  showArguments(dialog, question);
  // Below the arguments, so that they are on the same page as the choices.
  for (const caution of cautionsOf(question)) dialog.caution(caution);

  const choice = await dialog.choose(...choicesOf(question));
  if (choice === 'n') return { isAllowed: false, reason: await dialog.text('Reason for the model (optional)') };
  return { isAllowed: true, grants: GRANTS[choice] };
}
