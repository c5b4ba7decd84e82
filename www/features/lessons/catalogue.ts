import type { Lesson } from '../../state/lessons/lesson.ts';
import { readLesson } from '../../state/lessons/reading.ts';
import type { Offers } from '../../state/screen-offer.ts';

/** `name` is its route. Only a built-in lesson has a number. */
export type ListedLesson = Lesson & { name: string; number?: number };

const files = import.meta.glob<unknown>('../../../lessons/*.json', { eager: true, import: 'default' });

/** A file's name gives its number and its route, and links may use either. */
export function builtInLessons(offers: Offers): ListedLesson[] {
  const lessons = Object.entries(files).map(([path, written]) => {
    const [, number, name = ''] = /(\d+)-([^/]+)\.json$/.exec(path) ?? [];
    return { ...readLesson(written, offers), name, number: Number(number) };
  });
  return lessons.sort((a, b) => a.number - b.number);
}
