import './tiles.css';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Layout } from '../engine/layout.ts';
import { rem } from './appearance.ts';
import { formatNumber } from './format.ts';
import { cssGradient, palettes, type Palette } from './palette.ts';
import { fitGrid, GAP, paintTiles } from './tile-grid.ts';
import { asDrawn, labelsOn, shapeOf } from './unit-picture.ts';
import { useSize } from './use-size.ts';

/** A smaller picture has no room for its label's name. In rem. */
const MIN_NAMED_SIDE = 2.4;

interface TilesProps {
  /** One tile after another. */
  values: ArrayLike<number>;
  /** How many values a tile has, and how they are arranged: a set's summary will do. */
  of: Layout;
  palette: Palette;
  /** The size that gets the full colour. Without it, the values are states or probabilities, and not weights. */
  scale?: number;
  /** The text alternative. */
  label: string;
  /** Shows at most this many. */
  most?: number;
  gridColumns?: number;
  /** Fills the room, whatever that does to the pixels' shape. */
  stretch?: boolean;
  selected?: number;
  /** Makes the tiles selectable, by pointer and by arrow keys. */
  onSelect?: (tile: number) => void;
  /** A mouse selects a tile by passing over it. */
  followsPointer?: boolean;
  testId?: string;
  /** They are laid over the grid, in a box of its size. */
  children?: ComponentChildren;
}

/** Pictures in a grid, as large as the room that its parent gives it. */
export function Tiles(props: TilesProps): JSX.Element {
  const { values, of, palette, scale = 1, most = Infinity, stretch, selected, onSelect } = props;
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(frame);
  const shape = shapeOf(of);
  const count = Math.min(most, Math.floor(values.length / of.columns));
  const grid = useMemo(
    () => fitGrid(Math.max(count, 1), shape, room, props.gridColumns),
    [count, shape.width, shape.height, room, props.gridColumns],
  );
  const colours = palettes.value[palette];
  const areWeights = props.scale !== undefined;
  const drawn = useMemo(() => asDrawn(values, of, count, areWeights), [values, count, of.columns, of.code, of.classes]);
  useLayoutEffect(() => {
    if (!canvas.current || room.width === 0) return;
    paintTiles(canvas.current, grid, { ...drawn, count, shape, scale }, colours);
  }, [drawn, count, grid, scale, colours]);

  const [pitchX, pitchY] = [shape.width + GAP, shape.height + GAP];
  const selectByPointer = (event: MouseEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) / box.width) * grid.width);
    const y = Math.floor(((event.clientY - box.top) / box.height) * grid.height);
    const tile = Math.floor(y / pitchY) * grid.columns + Math.floor(x / pitchX);
    if (x >= 0 && y >= 0 && tile < count) onSelect?.(tile);
  };
  const selectByKey = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -grid.columns, ArrowDown: grid.columns }[event.key];
    if (!move) return;
    event.preventDefault();
    onSelect?.(Math.max(0, Math.min(count - 1, (selected ?? 0) + move)));
  };
  const outlineOf = (tile: number): Record<string, string> => ({
    left: `${(tile % grid.columns) * pitchX * grid.zoom}px`,
    top: `${Math.floor(tile / grid.columns) * pitchY * grid.zoom}px`,
    width: `${shape.width * grid.zoom}px`,
    height: `${shape.height * grid.zoom}px`,
  });
  const size = stretch ? room : { width: grid.width * grid.zoom, height: grid.height * grid.zoom };
  // Shrinking by dropping pixels would draw patterns that are not there.
  const isShrunk = Math.min(size.width / grid.width, size.height / grid.height) * devicePixelRatio < 1;
  const isNamed = of.classes !== undefined && !areWeights && shape.height * grid.zoom >= MIN_NAMED_SIDE * rem();

  return (
    <div class="tiles" ref={frame}>
      <div style={{ width: `${size.width}px`, height: `${size.height}px` }}>
        <canvas
          ref={canvas}
          data-testid={props.testId}
          role={onSelect ? 'application' : 'img'}
          aria-label={props.label}
          tabIndex={onSelect && 0}
          style={{ imageRendering: isShrunk ? 'auto' : 'pixelated' }}
          onKeyDown={onSelect && selectByKey}
          onClick={onSelect && selectByPointer}
          onMouseMove={props.followsPointer ? selectByPointer : undefined}
        />
        {isNamed &&
          Array.from({ length: count }, (_, tile) => (
            <span class="tile-label" style={outlineOf(tile)}>
              {labelsOn(values, of, tile)}
            </span>
          ))}
        {selected !== undefined && selected < count && <div class="tiles-selection" style={outlineOf(selected)} />}
        {props.children}
      </div>
    </div>
  );
}

/** A picture's colour scale: from −scale to scale, or from 0 if it is not signed. */
export function ColourScale(props: { palette: Palette; scale: number; signed?: boolean }): JSX.Element {
  const { palette, scale, signed = true } = props;
  return (
    <span class="colour-scale note">
      <span>{signed ? formatNumber(-scale, 2) : 0}</span>
      <i style={{ background: cssGradient(palette, signed) }} />
      <span>{signed ? formatNumber(scale, 2) : scale}</span>
    </span>
  );
}
