import { printable, visibleJson } from '../../base/invisible.ts';
import { counted, oneLine, shorten } from '../../base/text.ts';
import { compactionText, usageText } from '../events.ts';
import type { Step } from './steps.ts';

interface Row {
  kind: string;
  subject: string;
  detail: string;
}

function rowOf(step: Step): Row {
  const row = (subject: string, detail: string): Row => ({ kind: step.type, subject, detail });
  switch (step.type) {
    case 'connect':
      return row(
        step.server,
        `revision ${step.revision}${step.given.length ? `, given ${step.given.join(', ')}` : ''}`,
      );
    case 'list':
      return row(step.server, counted(step.count, step.kind.replace(/s$/, '')));
    case 'model':
      return row(step.model, `${step.calls ? `${step.calls} to call` : 'answer'}; ${usageText(step.usage)}`);
    case 'compaction':
      return { ...row('', compactionText(step)), kind: 'compact' };
    case 'approval':
      return row(
        `${step.server}/${step.tool}`,
        step.isAllowed ? `allowed by ${step.reason}` : `denied. ${step.reason}`,
      );
    case 'call':
      return row(`${step.server}/${step.tool}`, `sent ${visibleJson(step.input)}`);
    case 'result':
      return row(`${step.server}/${step.tool}`, `${step.isError ? 'error' : 'ok'}: ${step.text}`);
    case 'answer':
      return row(step.server, `${step.request}: ${step.outcome}${step.sent ? `, sent ${visibleJson(step.sent)}` : ''}`);
    case 'finding':
      return { ...row(step.server, `[${step.finding.layer}] ${step.finding.message}`), kind: step.finding.severity };
  }
}

const msOf = (step: Step): number | undefined => ('ms' in step ? step.ms : undefined);
const startOf = (step: Step): number => step.at - (msOf(step) ?? 0);

export function timeline(steps: Step[]): string[] {
  const origin = steps.reduce((earliest, step) => Math.min(earliest, startOf(step)), Infinity);
  return steps.map((step) => {
    const { kind, subject, detail } = rowOf(step);
    const took = msOf(step) === undefined ? '' : `${msOf(step)} ms`;
    const time = `${((step.at - origin) / 1000).toFixed(2)} s`;
    return printable(
      `${time.padStart(9)} ${took.padStart(9)}  ${kind.padEnd(8)} ${oneLine(subject)}  ${oneLine(detail)}`,
    );
  });
}

/** Mermaid reads `;`, `#`, `%%` and tags in a label, so all but plain characters become its entity codes. */
function label(text: string): string {
  return shorten(printable(oneLine(text)), 100).replace(
    /[^\p{L}\p{N} _./,()*…-]/gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}

export function sequenceDiagram(steps: Step[]): string[] {
  const servers = [...new Set(steps.flatMap((step) => ('server' in step && step.server ? step.server : [])))];
  const arrows = steps.flatMap((step) => {
    const { detail } = rowOf(step);
    const took = msOf(step) === undefined ? '' : ` (${msOf(step)} ms)`;
    if (step.type === 'model') return ['Host->>Model: request', `Model-->>Host: ${label(detail)}${took}`];
    if (step.type === 'compaction') return `Note over Host,Model: ${label(`compacted ${detail}`)}${took}`;
    const server = step.server ? `S${servers.indexOf(step.server)}` : 'Host';
    if (step.type === 'approval')
      return `Note over User,Host: ${label(`${step.server}/${step.tool} ${detail}`)}${took}`;
    if (step.type === 'finding') return `Note over ${server}: ${label(detail)}`;
    if (step.type === 'result') return `${server}${step.isError ? '--x' : '-->>'}Host: ${label(detail)}${took}`;
    return `Host->>${server}: ${label(step.type === 'call' ? `${step.tool} ${visibleJson(step.input)}` : `${step.type} ${detail}`)}${took}`;
  });
  const participants = [
    'actor User',
    'participant Host',
    'participant Model',
    ...servers.map((name, index) => `participant S${index} as ${label(name)}`),
  ];
  return ['sequenceDiagram', ...[...participants, ...arrows].map((line) => `  ${line}`)];
}
