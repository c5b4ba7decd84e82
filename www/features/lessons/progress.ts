// Which steps of the built-in lessons this browser has been through.
import { ignore } from '../../engine/lifetime.ts';
import { toStored } from '../../state/keeping/records.ts';
import type { Store } from '../../state/keeping/store.ts';
import type { ListedLesson } from './catalogue.ts';

const idOf = ({ name }: ListedLesson, index: number): string => `${name}-${index + 1}`;

/** Each step is a record of its own and never changes, so two tabs and backups simply add up. */
export function markDone(store: Store, lesson: ListedLesson, index: number): Promise<unknown> {
  const stored = toStored('step', { id: idOf(lesson, index), savedAt: 0 });
  // A storage that refuses it still lists it until the tab closes.
  return store.add({ stored, attachments: new Map() }).catch(ignore);
}

/** For any lesson, whether each of its steps is done. */
export type Progress = (lesson: ListedLesson) => boolean[];

export async function readProgress(store: Store): Promise<Progress> {
  const done = new Set((await store.list('step')).map(({ id }) => id));
  return (lesson) => lesson.steps.map((_, index) => done.has(idOf(lesson, index)));
}
