// Where in the lessons the user is.
import type { ComponentChildren, JSX } from 'preact';
import { MOST_STEPS } from '../../state/lessons/reading.ts';
import { MOST_SEED, toggle, whole } from '../../state/link/params.ts';
import { usePage } from '../../ui/context.ts';
import { RouteLink } from '../../ui/route-link.tsx';

/** Steps are counted from 1. */
export const PLACE = {
  scope: 'lessons',
  params: { step: whole(1, 1, MOST_STEPS), seed: whole(1, 0, MOST_SEED), edit: toggle() },
};

/** The empty name is the list of lessons. */
export function LessonLink({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  const page = usePage();
  return (
    <RouteLink href={`#/${PLACE.scope}${name && `/${name}`}`} go={() => page.openLesson(name)}>
      {children}
    </RouteLink>
  );
}
