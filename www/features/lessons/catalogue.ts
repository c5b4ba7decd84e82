import type { Lesson } from '../../state/lesson.ts';

export type ListedLesson = Lesson & { name: string; number: number };

const files = import.meta.glob<Lesson>('../../../lessons/*.json', { eager: true, import: 'default' });

/** A file's leading number gives its order, and the rest of its name is its link, which reordering leaves alone. */
export const LESSONS: ListedLesson[] = Object.entries(files)
  .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
  .map(([path, lesson], index) => ({ ...lesson, name: path.replace(/^.*\/(\d+-)?|\.json$/g, ''), number: index + 1 }));
