import './popover.css';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface PopoverProps {
  label: string;
  button: ComponentChildren;
  buttonClass?: string;
  part?: string;
  /** Rendered only while it is open. */
  children: ComponentChildren;
}

const MARGIN = 8;

/** Puts an open sheet below the box, or above it if there is no room. */
export function placeBeside(sheet: HTMLElement, { left, right, bottom, top }: DOMRect, edge: 'right' | 'centre'): void {
  const { offsetWidth: width, offsetHeight: height } = sheet;
  const fitsBelow = bottom + height + 2 * MARGIN < innerHeight;
  const end = edge === 'right' ? right : Math.min((left + right + width) / 2, innerWidth - MARGIN);
  sheet.style.left = `${Math.max(MARGIN, end - width)}px`;
  sheet.style.top = `${Math.max(MARGIN, fitsBelow ? bottom + MARGIN : top - height - MARGIN)}px`;
}

/** A button that opens a small sheet beside itself. Escape, or a click elsewhere, closes it. */
export function Popover({ label, button, buttonClass, part, children }: PopoverProps): JSX.Element {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const sheet = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const [anchor, element] = [opener.current, sheet.current];
    if (!isOpen || !anchor || !element) return undefined;
    const place = (): void => placeBeside(element, anchor.getBoundingClientRect(), 'right');
    const observer = new ResizeObserver(place);
    observer.observe(element);
    const page = anchor.closest<HTMLElement>('body') ?? anchor;
    observer.observe(page);
    // Before iOS 18.3, the browser itself does not close a sheet on a tap outside it.
    const closeFromOutside = (event: Event): void => {
      if (![anchor, element].some((own) => event.composedPath().includes(own))) element.togglePopover(false);
    };
    page.addEventListener('pointerdown', closeFromOutside);
    return () => {
      observer.disconnect();
      page.removeEventListener('pointerdown', closeFromOutside);
    };
  }, [isOpen]);

  return (
    <>
      <button ref={opener} class={buttonClass} data-part={part} popovertarget={id} aria-label={label} title={label}>
        {button}
      </button>
      <div
        ref={sheet}
        id={id}
        class="popover"
        popover="auto"
        role="dialog"
        aria-label={label}
        onBeforeToggle={(event) => setOpen(event.newState === 'open')}
      >
        {isOpen && children}
      </div>
    </>
  );
}

/** Closes the sheet that holds this control. */
export function closeSheetOf(control: EventTarget | null): void {
  (control as Element).closest<HTMLElement>('[popover]')?.hidePopover();
}
