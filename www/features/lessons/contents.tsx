import type { JSX } from 'preact';
import { HANDOUT } from '../../state/page.ts';
import { useAction } from '../../ui/button.tsx';
import { usePage } from '../../ui/context.ts';
import { Icon } from '../../ui/icon.tsx';
import type { ListedLesson } from './catalogue.ts';
import { Course } from './course.tsx';
import { inOneLanguage } from './editor/words.ts';
import { LessonLink } from './lesson-link.tsx';
import { lessonsText as text } from './text.ts';

export function Contents({ builtIn, trouble }: { builtIn: ListedLesson[]; trouble: string }): JSX.Element {
  const [page, last] = [usePage(), builtIn.at(-1)];
  const others = [...(page.handout ? [{ name: HANDOUT, written: page.handout }] : []), ...page.library.lessons.value];
  // For a clicker the list stands before the first lesson and after the last.
  useAction('forward', () => page.openLesson(builtIn[0]?.name ?? ''));
  useAction('back', () => page.openLesson(last?.name ?? '', last?.steps.length));
  return (
    <div class="lesson-list">
      <h2>{text.heading}</h2>
      <p>{text.introduction}</p>
      {trouble && <p role="alert">{trouble}</p>}
      <Course lessons={builtIn} />
      <h2>{text.own}</h2>
      <p>{text.ownIntroduction}</p>
      {others.length > 0 && (
        <ul>
          {others.map(({ name, written }) => (
            <li key={name}>
              <LessonLink name={name}>
                <h3>{inOneLanguage(written.title) || '…'}</h3>
                <span class="note">{text.steps(written.steps.length)}</span>
              </LessonLink>
            </li>
          ))}
        </ul>
      )}
      <button onClick={() => page.openLesson(page.library.begin(text.untitled), 1, true)}>
        <Icon name="plus" /> {text.newLesson}
      </button>
    </div>
  );
}
