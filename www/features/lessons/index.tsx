import './lessons.css';
import type { JSX } from 'preact';
import { useAction } from '../../ui/button.tsx';
import { usePage, useParams } from '../../ui/context.ts';
import { LESSONS } from './catalogue.ts';
import { LessonLink, openLesson, PLACE } from './place.tsx';
import { Prose } from './prose.tsx';
import { StepView } from './step-view.tsx';
import { lessonsText } from './text.ts';

export default function LessonsScreen(): JSX.Element {
  const [{ detail }, { step, seed }] = [usePage().route.value, useParams(PLACE)];
  const lesson = LESSONS.find(({ name, number }) => detail === name || detail === String(number));
  if (!lesson) return <Contents missing={detail} />;
  const index = Math.min(step.value, lesson.steps.length) - 1;
  return <StepView key={`${lesson.name} ${index} ${seed.value}`} lesson={lesson} index={index} />;
}

function Contents({ missing }: { missing: string }): JSX.Element {
  const [page, last] = [usePage(), LESSONS.at(-1)];
  // For a clicker the list stands before the first lesson and after the last.
  useAction('forward', () => openLesson(page, LESSONS[0]?.name ?? ''));
  useAction('back', () => openLesson(page, last?.name ?? '', last?.steps.length));
  return (
    <div class="lesson-list">
      <h2>{lessonsText.heading}</h2>
      <p>{lessonsText.introduction}</p>
      {missing && <p role="alert">{lessonsText.missing(missing)}</p>}
      <ol>
        {LESSONS.map(({ name, number, title, summary, steps }) => (
          <li>
            <LessonLink name={name}>
              <span class="lesson-number">{number}</span>
              <h3>
                <Prose words={title} />
              </h3>
              <Prose words={summary} />
              <span class="note">{lessonsText.steps(steps.length)}</span>
            </LessonLink>
          </li>
        ))}
      </ol>
    </div>
  );
}
