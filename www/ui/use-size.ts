import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

export interface Size {
  width: number;
  height: number;
}

/** Sent to the window of a frame that is out of view, since a browser then tells it of no sizes. */
export const MEASURE_NOW = 'measure-now';

/** An element's size in CSS pixels. It is zero while the element is hidden, when nothing need be drawn. */
export function useSize(element: RefObject<Element | null>): Size {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const update = (exact: Size): void => {
      const [width, height] = [Math.floor(exact.width), Math.floor(exact.height)];
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    const measure = (): void =>
      update({ width: element.current?.clientWidth ?? 0, height: element.current?.clientHeight ?? 0 });
    const observer = new ResizeObserver(([entry]) => entry && update(entry.contentRect));
    if (element.current) observer.observe(element.current);
    addEventListener(MEASURE_NOW, measure);
    return () => {
      observer.disconnect();
      removeEventListener(MEASURE_NOW, measure);
    };
  }, [element]);
  return size;
}
