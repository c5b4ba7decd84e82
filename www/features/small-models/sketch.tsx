import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Param } from '../../state/link/params.ts';
import { Bars, scaleOf, useFrame } from '../../ui/plot/index.ts';
import { useSmallModels } from './small-models.ts';
import { smallModelsText } from './text.ts';

/** A link holds each height as one digit in base 36. */
const HIGHEST = 35;

export function levelsOf(heights: readonly number[], top: number): number[] {
  return heights.map((height) => Math.round((HIGHEST * height) / top));
}

/** A drawing with nothing in it is no distribution, so the last one stands until there is something again. */
export function saveDrawing(drawing: Param<string>, levels: number[]): void {
  if (levels.some((level) => level > 0)) drawing.value = levels.map((level) => level.toString(36)).join('');
}

interface SketchProps {
  /** The largest probability on the axis. */
  top: number;
  truth: readonly number[];
  /** The heights in hand, before they are scaled to sum to 1. Undefined between strokes. */
  levels: number[] | undefined;
  onLevels: (levels: number[] | undefined) => void;
}

/** Lies over the plot, and takes strokes of a pointer or the arrow keys. */
export function Sketch({ top, truth, levels, onLevels }: SketchProps): JSX.Element {
  const { drawing } = useSmallModels().line;
  const { x, y, left, right, bottom } = useFrame();
  const [cursor, setCursor] = useState(0);
  const last = useRef<[bin: number, level: number]>(null);
  const present = levels ?? levelsOf(truth, top);
  const within = (value: number, most: number): number => Math.max(0, Math.min(most, Math.round(value)));
  const change = (next: number[]): void => {
    onLevels(next);
    saveDrawing(drawing, next);
  };
  const finish = (): void => {
    last.current = null;
    onLevels(undefined);
  };

  const stroke = (event: PointerEvent): void => {
    const frame = (event.currentTarget as SVGElement).ownerSVGElement?.getBoundingClientRect();
    if (!frame) return;
    const bin = within(scaleOf([x(0), x(1)], [0, 1])(event.clientX - frame.left), truth.length - 1);
    const level = within(scaleOf([y(0), y(top)], [0, HIGHEST])(event.clientY - frame.top), HIGHEST);
    // A quick stroke passes over bins between two events.
    const [fromBin, fromLevel] = last.current ?? [bin, level];
    const share = (other: number): number => (other === bin ? 1 : (other - fromBin) / (bin - fromBin));
    const isPassed = (other: number): boolean => (other - fromBin) * (other - bin) <= 0;
    change(
      present.map((old, other) => (isPassed(other) ? Math.round(fromLevel + share(other) * (level - fromLevel)) : old)),
    );
    last.current = [bin, level];
    setCursor(bin);
  };

  const at = Math.min(cursor, truth.length - 1);
  const press = (event: KeyboardEvent): void => {
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const upwards = { ArrowDown: -3, ArrowUp: 3 }[event.key];
    if (sideways) setCursor(within(at + sideways, truth.length - 1));
    if (upwards) change(present.with(at, within((present[at] ?? 0) + upwards, HIGHEST)));
    if (sideways ?? upwards) event.preventDefault();
  };

  const heights = levels?.map((level) => (level / HIGHEST) * top);
  return (
    <g class="sketch">
      {heights && <Bars values={heights} colour="ink" opacity={0.25} share={1} />}
      <rect
        data-part="drawing"
        x={left}
        width={right - left}
        height={bottom}
        tabindex={0}
        role="slider"
        aria-label={smallModelsText.phases.drawHere}
        aria-valuemin={0}
        aria-valuemax={HIGHEST}
        aria-valuenow={present[at]}
        aria-valuetext={smallModelsText.phases.heightAt(at + 1, present[at] ?? 0)}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          stroke(event);
        }}
        onPointerMove={(event) => last.current && stroke(event)}
        onLostPointerCapture={finish}
        onKeyDown={press}
        onBlur={finish}
      />
      <rect class="sketch-cursor" x={x(at - 0.5)} width={x(1) - x(0)} height={bottom} />
    </g>
  );
}
