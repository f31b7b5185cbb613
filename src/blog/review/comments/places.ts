import type { Comment } from '../../../approvals/comments/queries.ts';
import type { Actor } from '../../../audit/actor.ts';
import { authorize } from '../../../audit/permissions.ts';
import type { ContentField } from '../../articles/content.ts';
import { fieldText } from '../../articles/content.ts';
import { findArticle } from '../../articles/queries/articles.ts';
import type { Revision } from '../../articles/queries/revisions.ts';
import { requireRevision } from '../../articles/queries/revisions.ts';
import type { Blog } from '../../blog.ts';
import { offloadFor } from '../../worker/pool.ts';
import type { TextAnchor } from './anchors.ts';
import { withoutSpaces } from './text.ts';

/** Where a comment's text is in one revision. */
export interface CommentPlace {
  field: ContentField;
  /** In the body. If the text is gone, the line that is now in its place. */
  line: number | null;
  /** The quoted text was changed or removed since the comment was made. */
  isGone: boolean;
  /** It is on some words, and not on the whole line or field. */
  isSelection?: boolean;
}

type Anchors = [id: string, anchor: TextAnchor][];

function placeInField(before: Revision, after: Revision, { field, selected }: TextAnchor): CommentPlace {
  const [earlier, later] = [fieldText(before, field), fieldText(after, field)];
  const has = (text: string): boolean => withoutSpaces(text).includes(selected ?? '');
  // Words that were never found in the source can't be said to have left it.
  const isKept = selected ? has(later) || !has(earlier) : earlier === later;
  return { field, line: null, isGone: !isKept, isSelection: !!selected };
}

async function follow(
  actor: Actor,
  before: Revision,
  after: Revision,
  anchors: Anchors,
): Promise<[string, CommentPlace][]> {
  const onLines = anchors.flatMap(([id, { line, selected }]) => (line ? { id, line, selected } : []));
  const hasMoved = onLines.length > 0 && before.body !== after.body;
  const followed = hasMoved ? await offloadFor(actor, 'followLines', before.body, after.body, onLines) : [];
  return anchors.map(([id, anchor]) => {
    if (!anchor.line) return [id, placeInField(before, after, anchor)];
    const place = followed[onLines.findIndex((other) => other.id === id)] ?? { line: anchor.line, isGone: false };
    return [id, { field: 'body', ...place, isSelection: !!anchor.selected }];
  });
}

/** By the id of each comment that points at text. Without a number, in the newest revision. */
export async function placeComments(
  blog: Blog,
  actor: Actor,
  comments: Comment[],
  { id, number }: { id: number; number?: number },
): Promise<Map<string, CommentPlace>> {
  authorize(actor, 'articles.read');
  const anchors: Anchors = comments.flatMap(({ id, anchor }) => (anchor ? [[id, JSON.parse(anchor)]] : []));
  const article = anchors.length ? await findArticle(blog, id) : undefined;
  if (!article) return new Map(anchors.map(([id, { field }]) => [id, { field, line: null, isGone: true }]));
  const target = await requireRevision(blog, article, number);
  const places: [string, CommentPlace][] = [];
  for (const revision of new Set(anchors.map(([, anchor]) => anchor.revision))) {
    const source = revision === target.number ? target : await requireRevision(blog, article, revision);
    places.push(
      ...(await follow(
        actor,
        source,
        target,
        anchors.filter(([, anchor]) => anchor.revision === revision),
      )),
    );
  }
  return new Map(places);
}
