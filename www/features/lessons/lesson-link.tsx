import type { ComponentChildren, JSX } from 'preact';
import { usePage } from '../../ui/context.ts';
import { RouteLink } from '../../ui/route-link.tsx';
import { PLACE } from './params.ts';

/** The empty name is the list of lessons. */
export function LessonLink({
  name,
  step = 1,
  children,
}: {
  name: string;
  step?: number;
  children: ComponentChildren;
}): JSX.Element {
  const page = usePage();
  return (
    <RouteLink
      href={`#/${PLACE.scope}${name && `/${name}`}${step > 1 ? `?step=${step}` : ''}`}
      go={() => page.openLesson(name, step)}
    >
      {children}
    </RouteLink>
  );
}
