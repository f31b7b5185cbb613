// A person's fix of the live text, from the editor.

import type { Person } from '../../../audit/actor.ts';
import { authorize } from '../../../audit/permissions.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Blog } from '../../blog.ts';
import type { RevisionRef } from '../../publishing/batches/asking.ts';
import type { EditorSave } from '../editing.ts';
import { requireRevision } from '../queries/revisions.ts';
import { cleanContent } from '../typed-content.ts';
import { moveOnto } from './carrying.ts';
import { type FixTarget, findFixTarget, type SavedFix, saveFix } from './fixing.ts';

export interface FixToEdit extends FixTarget {
  /** The person's fixes that readers do not have yet. */
  unpublished: RevisionRef[];
  /** Whether one of those is to take the scheduled text's place. */
  hasScheduledFix: boolean;
}

export async function getFixToEdit(blog: Blog, person: Person, id: number): Promise<FixToEdit> {
  authorize(person, 'articles.edit_by_hand');
  const target = await findFixTarget(blog, person, id);
  const { article, bases } = target;
  const approved = [article.live_revision, article.scheduled_revision];
  const fixes = [bases.live, bases.scheduled]
    .filter((base) => base !== undefined)
    .filter(({ number }) => !approved.includes(number));
  return {
    ...target,
    unpublished: fixes.map(({ number }) => ({ id, revision: number })),
    hasScheduledFix: fixes.some((fix) => fix === bases.scheduled),
  };
}

/** If another text went live while the person typed, all that their form has changed is made to that one. */
export async function saveTypedFix(blog: Blog, person: Person, typed: EditorSave): Promise<SavedFix> {
  authorize(person, 'articles.edit_by_hand');
  const target = await findFixTarget(blog, person, typed.id);
  const { article, base } = target;
  const typedOn = await requireRevision(blog, article, typed.base_revision);
  const content = await cleanContent(blog, typedOn, typed.content);
  if (typedOn.number === base.number) return saveFix(blog, person, target, { base, content });
  const moved = await moveOnto(blog, article, typedOn, content, base);
  if (!moved) throw new Refusal('fix.overtaken', { number: base.number }, 'conflict');
  return saveFix(blog, person, target, { base, content: moved });
}
