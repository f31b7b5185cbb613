import { basename } from 'node:path';
import type { Child } from 'hono/jsx';
import { ROLES } from '../../audit/roles.ts';
import type { Ruling, ToolOverview } from '../../gateway/servers/overview.ts';
import type { Html } from '../../web/document.tsx';
import { type Phrase, t, tx } from '../../web/language.ts';
import { Untrusted } from '../layout/parts.tsx';

const ACTIONS: Record<Ruling['action'], { label: Phrase; look: string }> = {
  pass: { label: 'passes', look: 'approved' },
  hold: { label: 'held', look: 'pending' },
  deny: { label: 'denied', look: 'rejected' },
};

const ABSENCES: Record<NonNullable<ToolOverview['absence']>, Phrase> = {
  changed: 'Withheld until an owner accepts its change.',
  gone: 'The server no longer offers it.',
  blocked: 'Off, since a rule for it has a misspelt name.',
};

function routeInWords({ route: { steps, notRequester } }: Ruling): string {
  const words = steps.map((step) => {
    const role = ROLES.find((known) => known === step);
    return role ? t(role) : step;
  });
  return words.join(' → ') + (notRequester ? ` (${t('not whoever asked')})` : '');
}

function sourceOf({ rule, action }: Ruling): Child {
  if (rule)
    return [
      <Untrusted text={basename(rule.place)} />,
      ' ',
      <code>
        <Untrusted text={rule.tool} />
      </code>,
    ];
  return t(action === 'pass' ? 'No rule: read-only, on a trusted server' : 'No rule: the default');
}

function RulingView({ ruling, followsOthers }: { ruling: Ruling; followsOthers: boolean }): Html {
  const { label, look } = ACTIONS[ruling.action];
  const conditions = ruling.rule?.conditions ?? [];
  const when = conditions.map(({ argument, schema }) => `${argument}: ${JSON.stringify(schema)}`).join(', ');
  return (
    <div>
      {when
        ? tx('if {condition}', {
            condition: (
              <code>
                <Untrusted text={when} />
              </code>
            ),
          })
        : followsOthers && t('otherwise')}{' '}
      <span class={`badge ${look}`}>{t(label)}</span>{' '}
      {ruling.action === 'hold' && (
        <strong>
          <Untrusted text={routeInWords(ruling)} />
        </strong>
      )}{' '}
      <small>{sourceOf(ruling)}</small>
    </div>
  );
}

export function ToolRules({ tools }: { tools: ToolOverview[] }): Html {
  return (
    <dl class="tool-rules">
      {tools.map(({ name, offeredName, absence, rulings }) => (
        <div>
          <dt>
            <code>{offeredName}</code>{' '}
            {!offeredName.endsWith(`__${name}`) && (
              <small>
                <Untrusted text={name} />
              </small>
            )}
          </dt>
          <dd>
            {absence && <div class="field-problem">{t(ABSENCES[absence])}</div>}
            {rulings.map((ruling, index) => (
              <RulingView ruling={ruling} followsOthers={index > 0} />
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
