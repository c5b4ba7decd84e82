import type { JSX } from 'preact';

/** A link within the page. A plain click calls `go`, which keeps every run; any other opens `href` as usual. */
export function RouteLink({ go, ...link }: JSX.IntrinsicElements['a'] & { go: () => void }): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go();
  };
  return <a {...link} onClick={follow} />;
}
