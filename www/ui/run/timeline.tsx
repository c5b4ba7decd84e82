import type { JSX } from 'preact';
import type { Run } from '../../state/run/run.ts';
import { formatCount } from '../format.ts';
import { controlsText } from '../text/controls.ts';

const STOPS = 1000;

/** Drags the run back to any earlier update. It is logarithmic, like the charts, because so much happens early. */
export function Timeline({ run }: { run: Run }): JSX.Element {
  const furthest = run.furthest.value;
  const update = Math.min(run.position.value, furthest);
  const stopOf = (at: number): number => (STOPS * Math.log1p(at)) / Math.log1p(furthest || 1);

  const seek = (target: number): void => void run.seek(Math.max(0, Math.min(furthest, target)));
  // The slider's own steps would be less than one update at one end, and thousands at the other.
  const seekByKey = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    seek(update + move * (event.shiftKey ? Math.ceil(update / 10 || 1) : 1));
  };

  return (
    <label class="timeline" data-part="timeline">
      <span class="field-label">{controlsText.rewind}</span>
      <input
        type="range"
        min={0}
        max={STOPS}
        value={stopOf(update)}
        disabled={furthest === 0}
        aria-valuetext={formatCount(update)}
        style={{ '--share': `${stopOf(update) / 10}%` }}
        onKeyDown={seekByKey}
        onInput={(event) =>
          seek(Math.round(Math.expm1((event.currentTarget.valueAsNumber / STOPS) * Math.log1p(furthest))))
        }
      />
    </label>
  );
}
