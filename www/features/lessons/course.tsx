import './course.css';
import type { JSX } from 'preact';
import { usePage } from '../../ui/context.ts';
import { Icon } from '../../ui/icon.tsx';
import { useStored } from '../../ui/use-stored.ts';
import { inLectures, type ListedLesson } from './catalogue.ts';
import { LessonLink } from './lesson-link.tsx';
import { readProgress } from './progress.ts';
import { Prose } from './prose.tsx';
import { lessonsText as text } from './text.ts';

/** The built-in lessons as three lectures, with what has been finished and where to go on. */
export function Course({ lessons }: { lessons: ListedLesson[] }): JSX.Element {
  const { store } = usePage();
  const progress = useStored(() => readProgress(store));
  const doneOf = (lesson: ListedLesson): boolean[] => progress?.(lesson) ?? lesson.steps.map(() => false);
  const isFinished = (lesson: ListedLesson): boolean => doneOf(lesson).every(Boolean);
  const next = progress && lessons.find((lesson) => !isFinished(lesson));

  const entry = (lesson: ListedLesson): JSX.Element => {
    const { name, number, title, summary, steps } = lesson;
    const count = doneOf(lesson).filter(Boolean).length;
    return (
      <li
        key={name}
        data-finished={isFinished(lesson) || undefined}
        aria-current={lesson === next ? 'step' : undefined}
      >
        <LessonLink name={name} step={Math.max(0, doneOf(lesson).indexOf(false)) + 1}>
          <span class="lesson-number">{number}</span>
          <h4>
            <Prose words={title} isPlain />
          </h4>
          <span class="note">
            {isFinished(lesson) && <Icon name="check" />}{' '}
            {isFinished(lesson)
              ? text.finished
              : count > 0
                ? text.partly(count, steps.length)
                : text.steps(steps.length)}
          </span>
          {summary && <Prose words={summary} isPlain />}
        </LessonLink>
      </li>
    );
  };
  return (
    <div class="course">
      {inLectures(lessons).map((lecture, index) => (
        <section>
          <p class="note">{text.lecture(index + 1, lecture.filter(isFinished).length, lecture.length)}</p>
          <h3>{text.lectures[index]}</h3>
          <ol>{lecture.map(entry)}</ol>
        </section>
      ))}
    </div>
  );
}
