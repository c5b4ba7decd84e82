import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Param } from '../../state/link/params.ts';
import { barsPath, type Scale } from './figure.tsx';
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
  scale: Scale;
  truth: readonly number[];
  /** The heights in hand, before they are scaled to sum to 1. Undefined between strokes. */
  levels: number[] | undefined;
  onLevels: (levels: number[] | undefined) => void;
}

/** Lies over the plot, and takes strokes of a pointer or the arrow keys. */
export function Sketch({ scale, truth, levels, onLevels }: SketchProps): JSX.Element {
  const { drawing } = useSmallModels().line;
  const [cursor, setCursor] = useState(0);
  const last = useRef<[bin: number, level: number]>(null);
  const present = levels ?? levelsOf(truth, scale.top);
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
    const bin = within((event.clientX - frame.left - scale.x(0)) / scale.binWidth, truth.length - 1);
    const height = (scale.base - event.clientY + frame.top) / (scale.base - scale.y(scale.top));
    const level = within(HIGHEST * height, HIGHEST);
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

  const heights = levels?.map((level) => (level / HIGHEST) * scale.top);
  return (
    <g class="sketch">
      {heights && <path class="sketch-bars" d={barsPath(scale, heights, 1)} />}
      <rect
        data-part="drawing"
        x={scale.left}
        width={scale.right - scale.left}
        height={scale.base}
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
      <rect class="sketch-cursor" x={scale.x(at - 0.5)} width={scale.binWidth} height={scale.base} />
    </g>
  );
}
