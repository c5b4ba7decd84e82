import type { JSX, RefObject } from 'preact';
import { usePage } from '../../ui/context.ts';
import { RouteLink } from '../../ui/route-link.tsx';
import { aboutText as text } from './about-text.ts';

export function About({ article }: { article: RefObject<HTMLElement | null> }): JSX.Element {
  const page = usePage();
  const link = (screen: string, words: string, className?: string): JSX.Element => (
    <RouteLink class={className} href={page.hashFor({ screen, detail: '' })} go={() => page.goTo(screen)}>
      {words}
    </RouteLink>
  );
  return (
    <article ref={article} class="about" data-part="about">
      {text.sections.map(([title, paragraph]) => (
        <section>
          <h2>{title}</h2>
          <p>{paragraph}</p>
        </section>
      ))}
      <p class="row">
        {link('lessons', text.toLessons, 'onward')}
        {link('train', text.toTrain)}
      </p>
    </article>
  );
}
