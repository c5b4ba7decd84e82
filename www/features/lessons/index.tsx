import './lessons.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { OWN } from '../../state/lessons/library.ts';
import { mistypeIn } from '../../state/lessons/mistypes.ts';
import { unpack } from '../../state/lessons/packing.ts';
import { readLesson } from '../../state/lessons/reading.ts';
import { checkDraft } from '../../state/lessons/schema.ts';
import { HANDOUT, SHARED, type Page } from '../../state/page.ts';
import { usePage, useParams } from '../../ui/context.ts';
import { describeError } from '../../ui/text/errors.ts';
import { builtInLessons, type ListedLesson } from './catalogue.ts';
import { Contents } from './contents.tsx';
import { Editor } from './editor/editor.tsx';
import { PLACE } from './params.ts';
import { StepView } from './step-view.tsx';
import { lessonsText } from './text.ts';

export default function LessonsScreen(): JSX.Element | null {
  const [page, { step, seed, edit }] = [usePage(), useParams(PLACE)];
  const [{ detail }, { library, offers }] = [page.route.value, page];
  const builtIn = useMemo(() => builtInLessons(offers), []);
  useLayoutEffect(() => void library.load(), [detail]);
  const [kept, packed] = [library.find(detail), page.workspace.link.paramsOf(PLACE.scope).lesson];
  const other = useMemo(() => otherLesson(page, detail, packed), [detail, kept, packed]);
  const isEditing = kept !== undefined && (edit.value || other.error !== undefined);
  useLayoutEffect(() => {
    const mistype = !isEditing && other.lesson && mistypeIn(other.lesson.steps, offers);
    if (!mistype) return undefined;
    const notice = { code: 'error', error: mistype } as const;
    page.notices.show(notice);
    return () => page.notices.dismiss(notice);
  }, [other, isEditing]);

  if (detail.startsWith(OWN) && !library.isLoaded.value) return null;
  // A kept lesson that has a slip opens where it can be mended.
  if (isEditing) return <Editor key={kept.place} kept={kept} />;
  const lesson = other.lesson ?? builtIn.find(({ name, number }) => detail === name || detail === String(number));
  if (!lesson) {
    return (
      <Contents
        builtIn={builtIn}
        trouble={other.error ? describeError(other.error) : detail && lessonsText.missing(detail)}
      />
    );
  }
  const index = Math.min(step.value, lesson.steps.length) - 1;
  const onEdit = (): void => page.openLesson(kept?.name ?? library.add(checkDraft(other.written)), index + 1, true);
  return (
    <StepView
      key={`${lesson.name} ${packed} ${index} ${seed.value}`}
      lesson={lesson}
      index={index}
      course={other.lesson ? [] : builtIn}
      onEdit={other.lesson && onEdit}
    />
  );
}

/** One that is kept here, that came in the link, or that was baked into the offline file. */
function otherLesson(
  page: Page,
  name: string,
  packed = '',
): { written?: unknown; lesson?: ListedLesson; error?: unknown } {
  try {
    const written =
      name === SHARED ? unpack(packed) : name === HANDOUT ? page.handout : page.library.find(name)?.written;
    return written === undefined ? {} : { written, lesson: { ...readLesson(written, page.offers), name } };
  } catch (error) {
    return { error };
  }
}
