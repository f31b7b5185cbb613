import type { Child } from 'hono/jsx';
import { formatCount } from '../../../base/text.ts';
import { paths } from '../../../blog/paths.ts';
import type { PlannedEntry } from '../../../blog/publishing/batches/plan.ts';
import type { Html } from '../../../web/document.tsx';
import { t } from '../../../web/language.ts';
import { Untrusted } from '../../layout/parts.tsx';

/** No heading of an article can take such an id, since theirs are in lower case. */
export function articleAnchor(id: number): string {
  return `Article-${id}`;
}

/** An article that has both its live and its scheduled text in the request counts once. */
export function articleCount(ids: number[]): string {
  const { size } = new Set(ids);
  return size === 1 ? t('1 article') : t('{count} articles', { count: formatCount(size) });
}

export function RevisionLink({ entry: { id, found } }: { entry: PlannedEntry }): Html {
  if (!found) return <span>{t('Article {id}', { id })}</span>;
  return (
    <a href={paths.revision(id, found.revision.number)}>
      <Untrusted text={found.revision.title} />
    </a>
  );
}

export function Section(props: { id: string; title: Child; hint?: string; children: Child }): Html {
  return (
    <section id={props.id} class="batch">
      <h2>{props.title}</h2>
      {props.hint && <p class="quiet">{props.hint}</p>}
      {props.children}
    </section>
  );
}
