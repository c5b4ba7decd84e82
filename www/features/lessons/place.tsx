// Where in the lessons the user is.
import { batch } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { MOST_SEED, whole } from '../../state/link/params.ts';
import type { Page } from '../../state/page.ts';
import { usePage } from '../../ui/context.ts';
import { RouteLink } from '../../ui/route-link.tsx';

/** Steps are counted from 1. */
export const PLACE = { scope: 'lessons', params: { step: whole(1, 1, 99), seed: whole(1, 0, MOST_SEED) } };

/** The empty name is the list of lessons. */
export function openLesson(page: Page, name: string, step = 1): void {
  batch(() => {
    page.goTo(PLACE.scope, name);
    page.workspace.params(PLACE).step.value = step;
  });
}

export function LessonLink({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  const page = usePage();
  return (
    <RouteLink href={`#/${PLACE.scope}${name && `/${name}`}`} go={() => openLesson(page, name)}>
      {children}
    </RouteLink>
  );
}
