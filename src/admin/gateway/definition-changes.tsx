import { stringify } from 'yaml';
import { compareTexts } from '../../base/difference.ts';
import type { DefinitionChange, ServerOverview } from '../../gateway/servers/overview.ts';
import type { Html } from '../../web/document.tsx';
import { languageOf, type Phrase, t, tx } from '../../web/language.ts';
import { Submit } from '../layout/controls.tsx';
import { BlockView } from '../layout/difference.tsx';
import { Untrusted } from '../layout/parts.tsx';
import { SERVERS_PATH } from './paths.ts';

/** For all of a server's changes together. After that, whole blocks are marked as replaced. */
const COMPARE_MS = 300;

/** YAML keeps a description's lines as lines. With sorted keys, a new order is no difference. */
function textOf(side: DefinitionChange['before']): string {
  if (side === undefined || typeof side === 'string') return side ?? '';
  return stringify(side, { lineWidth: 0, sortMapEntries: true, aliasDuplicateObjects: false });
}

function titleOf({ name, before, after }: DefinitionChange): Phrase {
  if (name === undefined) return 'Changed instructions';
  if (!after) return 'No longer offered: {name}';
  return before ? 'Changed: {name}' : 'New: {name}';
}

function ChangeView({
  change,
  isAlone,
  deadline,
}: {
  change: DefinitionChange;
  isAlone: boolean;
  deadline: number;
}): Html {
  const [before, after] = [textOf(change.before), textOf(change.after)];
  const title = <strong>{tx(titleOf(change), { name: <Untrusted text={change.name ?? ''} /> })}</strong>;
  return (
    <div class="definition-change">
      <div class="choices">
        {isAlone ? (
          [<input type="hidden" name="change" value={change.key} />, title]
        ) : (
          <label>
            <input type="checkbox" name="change" value={change.key} checked /> {title}
          </label>
        )}
      </div>
      <div class="diff" lang={languageOf(after)}>
        {compareTexts(before, after, [], deadline).map((block) => (
          <BlockView block={block} />
        ))}
      </div>
    </div>
  );
}

export function DefinitionChanges({ server: { name, changes } }: { server: ServerOverview }): Html {
  const deadline = Date.now() + COMPARE_MS;
  return (
    <form method="post" action={`${SERVERS_PATH}/accept`} class="card stack" autocomplete="off">
      <h3>{t('Changes that wait for you')}</h3>
      <p class="quiet">
        {t('Models read these texts and act on them. Apps get none of the changes until you accept them.')}
      </p>
      <input type="hidden" name="server" value={name} />
      {changes.map((change) => (
        <ChangeView change={change} isAlone={changes.length === 1} deadline={deadline} />
      ))}
      <div class="actions">
        <Submit label="Accept" />
        <small>{t('This ends the waiting requests for a tool that has changed.')}</small>
      </div>
    </form>
  );
}
