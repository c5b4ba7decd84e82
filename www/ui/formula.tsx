import type { JSX } from 'preact';

/** Shows what the build typeset. `math` comes from a tex template. */
export function Formula({ math, block }: { math: MathMl; block?: boolean }): JSX.Element {
  return <span class={block ? 'formula block' : 'formula'} dangerouslySetInnerHTML={{ __html: math }} />;
}
