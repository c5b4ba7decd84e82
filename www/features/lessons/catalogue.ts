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

/** The number of the lesson with which each lecture begins. */
const LECTURE_STARTS = [0, 8, 12];

export function inLectures(lessons: ListedLesson[]): ListedLesson[][] {
  return LECTURE_STARTS.map((start, index) =>
    lessons.filter(({ number = 0 }) => number >= start && number < (LECTURE_STARTS[index + 1] ?? Infinity)),
  );
}
