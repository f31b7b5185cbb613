import { formatCount } from '../../../base/text.ts';
import type { Finding, Findings } from '../../../blog/style/findings.ts';
import type { Html } from '../../../web/document.tsx';
import { listSeparator, t, translate } from '../../../web/language.ts';
import { Untrusted } from '../../layout/parts.tsx';
import { FIELD_LABELS } from '../review/changes.tsx';

/** More would push a review's difference out of sight. */
const MAX_UNFOLDED = 10;

function placeOf({ field, lines }: Finding): string {
  if (field !== 'body') return t(FIELD_LABELS[field]);
  return t(lines.length > 1 ? 'Lines {lines}' : 'Line {lines}', { lines: lines.join(listSeparator()) });
}

/** `findings.js` makes them work. */
function LineButtons({ finding: { lines, text, contexts } }: { finding: Finding }): Html {
  return (
    <>
      {lines.map((line, index) => (
        <button
          type="button"
          class="plain"
          data-go-to-line={line}
          data-found={text}
          data-before={contexts[index]?.before}
          data-after={contexts[index]?.after}
          aria-label={index ? t('Go to line {line}', { line }) : undefined}
        >
          {index ? line : t('Go to line {line}', { line })}
        </button>
      ))}
    </>
  );
}

function FindingRow({ finding, isInEditor }: { finding: Finding; isInEditor: boolean }): Html {
  const { text, suggestion, message, count, lines } = finding;
  const hasButtons = isInEditor && lines.length > 0;
  return (
    <li>
      <span class="found">
        <Untrusted text={text} />
        {suggestion !== undefined && [' → ', suggestion ? <Untrusted text={suggestion} /> : t('(remove it)')]}
      </span>
      <small>
        <Untrusted text={translate(message)} />
      </small>
      {count > 1 && <small>{t('{count} times', { count: formatCount(count) })}</small>}
      {hasButtons ? <LineButtons finding={finding} /> : <small>{placeOf(finding)}</small>}
    </li>
  );
}

function FindingList(props: Pick<Findings, 'items' | 'total' | 'gaps'> & { isInEditor: boolean }): Html {
  const { items, total, gaps, isInEditor } = props;
  const unlisted = total - items.reduce((sum, { count }) => sum + count, 0);
  return (
    <details class={isInEditor ? 'findings in-editor' : 'findings'} open={isInEditor || items.length <= MAX_UNFOLDED}>
      <summary>
        {t(isInEditor ? 'Style findings' : 'Style findings on changed lines')}{' '}
        <span class="badge">{formatCount(total)}</span>
      </summary>
      <ul>
        {items.map((finding) => (
          <FindingRow finding={finding} isInEditor={isInEditor} />
        ))}
      </ul>
      <small>
        {unlisted > 0 && `${t('{count} more are not listed.', { count: formatCount(unlisted) })} `}
        {gaps.map((gap) => [<Untrusted text={translate(gap)} />, ' '])}
        <a href="/admin/style">{t('Read the house style')}</a>
      </small>
    </details>
  );
}

/** All of them, each with a way to its line. Nothing if there are none. */
export function EditorFindings({ findings }: { findings: Findings }): Html {
  return <>{(findings.total > 0 || findings.gaps.length > 0) && <FindingList {...findings} isInEditor />}</>;
}

/** For a reviewer, only those on changed lines. Nothing if there are none. */
export function ReviewFindings({ findings: { items, changedTotal, gaps } }: { findings: Findings }): Html {
  const changed = items.filter(({ isChanged }) => isChanged);
  return (
    <>
      {(changedTotal > 0 || gaps.length > 0) && (
        <FindingList items={changed} total={changedTotal} gaps={gaps} isInEditor={false} />
      )}
    </>
  );
}
