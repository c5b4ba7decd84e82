import type { ComponentChildren, JSX } from 'preact';
import { usePage } from '../../ui/context.ts';
import { RouteLink } from '../../ui/route-link.tsx';
import { PLACE } from './params.ts';

/** The empty name is the list of lessons. */
export function LessonLink({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  const page = usePage();
  return (
    <RouteLink href={`#/${PLACE.scope}${name && `/${name}`}`} go={() => page.openLesson(name)}>
      {children}
    </RouteLink>
  );
}
