// The posts that a record may be. Thousands can share a sign, so they are also grouped by service and by day.

import { groupBy } from '../../base/group-by.ts';
import { DAY } from '../../base/time.ts';
import type { ImportRecord } from './queries.ts';
import { type Identity, SERVICES, type Sign, serviceOf } from './signs.ts';

/** One way in which a post and a record can turn out to be the same. */
export interface Step {
  sign: Sign;
  posts?: (post: Identity) => boolean;
  records?: (record: ImportRecord) => boolean;
  /** Their dates must be less than a day apart, if both have one. */
  nearInTime?: boolean;
  /** Is asked of every post with the sign, so it is only for a sign that posts don't share. */
  accepts?: (post: Identity, record: ImportRecord) => boolean;
}

export interface Candidate {
  post: Identity;
  /** Its place among all the posts. */
  order: number;
  time: number | undefined;
}

/** Gives groups that hold every post which the record may be, each in the order of the posts. */
export type FindCandidates = (step: Step, record: ImportRecord) => Candidate[][];

export const timeOf = ({ date }: Identity): number | undefined => (date ? Date.parse(date) : undefined);

/** Every blog has a "Hello world", but not of the same day. Another time zone may have been assumed before. */
export function areNear(one: number | undefined, other: number | undefined): boolean {
  return one === undefined || other === undefined || Math.abs(one - other) < DAY;
}

type Day = number | 'undated' | 'any';

function daysOf({ nearInTime }: Step, { time }: Candidate): Day[] {
  if (!nearInTime) return ['any'];
  return ['any', time === undefined ? 'undated' : Math.floor(time / DAY)];
}

function daysFor({ nearInTime }: Step, record: ImportRecord): Day[] {
  const time = nearInTime ? timeOf(record) : undefined;
  if (time === undefined) return ['any'];
  const day = Math.floor(time / DAY);
  return ['undated', day - 1, day, day + 1];
}

/** An article that was posted on both Zenn and Qiita is two posts. */
function servicesFor(record: ImportRecord): (string | undefined)[] {
  const service = serviceOf(record);
  return [undefined, ...(service ? [service] : SERVICES)];
}

const groupName = (service: string | undefined, day: Day): string => `${service} ${day}`;

function groupsOf(step: Step, candidates: Candidate[]): Map<string, Candidate[]> {
  const groups = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    for (const day of daysOf(step, candidate)) {
      const name = groupName(serviceOf(candidate.post), day);
      const group = groups.get(name) ?? [];
      group.push(candidate);
      groups.set(name, group);
    }
  }
  return groups;
}

function once<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

/** Groups the posts once for each step, however many earlier blogs they are compared with. */
export function indexPosts(posts: Identity[]): FindCandidates {
  const all = posts.map((post, order) => ({ post, order, time: timeOf(post) }));
  const indexFor = once((step: Step) => {
    const taken = all.filter(({ post }) => step.posts?.(post) ?? true);
    const bySign = groupBy(taken, ({ post }) => step.sign(post));
    return { bySign, groupsIn: once((sharing: Candidate[]) => groupsOf(step, sharing)) };
  });
  return (step, record) => {
    const sign = step.sign(record);
    const { bySign, groupsIn } = indexFor(step);
    const sharing = sign !== undefined && bySign.get(sign);
    if (!sharing) return [];
    const groups = groupsIn(sharing);
    const days = daysFor(step, record);
    const names = servicesFor(record).flatMap((service) => days.map((day) => groupName(service, day)));
    return names.map((name) => groups.get(name)).filter((group) => group !== undefined);
  };
}
