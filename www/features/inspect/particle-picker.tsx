import type { JSX } from 'preact';
import type { DataSummary } from '#engine';
import type { Palette } from '../../ui/palette.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { Tiles } from '../../ui/tiles.tsx';
import { useInspection } from './inspection.ts';
import { inspectText } from './text.ts';

interface ParticlePickerProps {
  values: Float32Array;
  of: DataSummary;
  phase: 'data' | 'fantasy';
  /** The phase's own, unless given. */
  palette?: Palette;
  selected: number;
  /** Shows one row of this many, from the page that holds the selected particle. */
  inRow?: number;
}

export function ParticlePicker({
  values,
  of,
  phase,
  palette = phase,
  selected,
  inRow,
}: ParticlePickerProps): JSX.Element {
  const { particle } = useInspection().view;
  const count = values.length / of.columns;
  const shown = inRow ?? count;
  const place = selected % count;
  const first = place - (place % shown);
  // `Tiles` stops at the ends of its page.
  const turnPage = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    event.stopPropagation();
    particle.value = Math.max(0, Math.min(count - 1, place + move));
  };
  return (
    <div class="particle-picker" data-part={`pick-${phase}`} onKeyDownCapture={turnPage}>
      <Tiles
        label={inspectText.pick(measuresText[phase], place)}
        values={values.subarray(first * of.columns, (first + shown) * of.columns)}
        of={of}
        palette={palette}
        gridColumns={inRow && Math.min(inRow, count)}
        selected={place - first}
        onSelect={(tile) => (particle.value = first + tile)}
      />
    </div>
  );
}
