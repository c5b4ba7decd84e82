import type { JSX } from 'preact';
import { ignore } from '../../engine/lifetime.ts';
import type { Run } from '../../state/run/run.ts';
import { formatCount } from '../../ui/format.ts';
import { largest, type Palette } from '../../ui/palette.ts';
import { useRunView } from '../../ui/run/use-run-view.ts';
import { ColourScale, Tiles } from '../../ui/tiles.tsx';
import { watchText as text } from './text.ts';

/** One hidden unit's part of the next update: positive − negative = gradient, all on one scale. */
export function UnitCard({ run, unit }: { run: Run; unit: number }): JSX.Element | null {
  const snapshot = useRunView(run, () => run.ask('nextSnapshot', unit), { hold: 900, onError: ignore }).value;
  if (!snapshot?.last) return null;
  const { positive, negative, gradient } = snapshot.last.unit;
  const scale = largest(positive, negative, gradient);
  const term = (values: Float32Array, palette: Palette, label: string): JSX.Element => (
    <figure>
      <Tiles values={values} of={run.data.summary} palette={palette} scale={scale} label={label} />
      <figcaption class={`${palette}-colour`}>{label}</figcaption>
    </figure>
  );
  return (
    <div class="floating unit-card" role="tooltip" data-testid="unit-statistics">
      <p>
        <b>{text.unit(unit)}</b>{' '}
        <span class="note">{text.statistics(formatCount(snapshot.updates), snapshot.last.settings.centring)}</span>
      </p>
      <div>
        {term(positive, 'data', text.terms.positive)}
        <b>−</b>
        {term(negative, 'fantasy', text.terms.negative)}
        <b>=</b>
        {term(gradient, 'signed', text.terms.gradient)}
      </div>
      <ColourScale palette="signed" scale={scale} />
    </div>
  );
}
