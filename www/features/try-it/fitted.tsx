import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { DataSummary } from '#engine';
import { fitGrid, type Grid } from '../../ui/tile-grid.ts';
import { shapeOf } from '../../ui/unit-picture.ts';
import { useSize } from '../../ui/use-size.ts';

interface FittedProps {
  count: number;
  of: Pick<DataSummary, 'shape' | 'columns'>;
  /** `Tiles` with the grid's columns, and whatever is to lie over them. */
  children: (grid: Grid) => ComponentChildren;
}

/** A box exactly the size of a grid of pictures, so that controls can be laid over the pictures. */
export function Fitted({ count, of, children }: FittedProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const grid = fitGrid(count, shapeOf(of), useSize(frame));
  const size = { width: `${Math.ceil(grid.width * grid.zoom)}px`, height: `${Math.ceil(grid.height * grid.zoom)}px` };
  return (
    <div class="tiles" ref={frame}>
      <div class="fitted" style={size}>
        {children(grid)}
      </div>
    </div>
  );
}
