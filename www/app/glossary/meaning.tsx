import './glossary.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useLifetime } from '../../ui/use-query.ts';
import { placeBeside } from '../../ui/popover.tsx';
import { language } from '../../ui/text/language.ts';
import { termAt, type Found } from './term-at.ts';

/** The meaning of the term that was last tapped, until the next tap, key or scroll. */
export function Meaning(): JSX.Element | null {
  const [found, setFound] = useState<Found>();
  const [sheet, signal] = [useRef<HTMLDivElement>(null), useLifetime()];

  useEffect(() => {
    const open = (event: MouseEvent): void => {
      // Someone who is selecting text wants no sheet over it.
      const tapped = getSelection()?.isCollapsed === false ? undefined : termAt(event);
      // Or a field's name would also bring up a phone's keyboard.
      if (tapped) event.preventDefault();
      setFound(tapped);
    };
    const hint = (event: PointerEvent): void => {
      if (event.buttons === 0 && event.target instanceof Element)
        event.target.toggleAttribute('data-over-term', termAt(event) !== undefined);
    };
    const close = (): void => setFound(undefined);
    // Safari on a phone sends a click on plain text only to a listener inside the body.
    document.getElementById('app')?.addEventListener('click', () => undefined, { signal });
    addEventListener('click', open, { signal });
    addEventListener('pointermove', hint, { signal, passive: true });
    for (const name of ['keydown', 'scroll', 'resize', 'popstate'])
      addEventListener(name, close, { signal, capture: true, passive: true });
  }, []);
  useLayoutEffect(() => {
    if (!found || !sheet.current) return;
    // It goes above any sheet that has been opened since.
    for (const isShown of [false, true]) sheet.current.togglePopover(isShown);
    placeBeside(sheet.current, found.box, 'centre');
  }, [found]);

  if (!found) return null;
  const [name, , meaning] = found.term[language.value];
  return (
    <div ref={sheet} class="popover meaning" popover="manual" role="status">
      <b>{name}</b>
      <p>{meaning}</p>
    </div>
  );
}
