import { signal, type ReadonlySignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Snapshot } from '#engine';
import { ignore } from '../../engine/lifetime.ts';
import type { Run, ShownUpdate } from '../../state/run/run.ts';
import { reducedMotion } from '../../ui/appearance.ts';
import { calmed, restWhileMoving, useQuery } from '../../ui/use-query.ts';

export interface Snapshots {
  /** For what changes smoothly, such as weights. */
  live: ReadonlySignal<Snapshot | undefined>;
  /** For what is different at every update, such as particles: each stays long enough to be read. */
  held: ReadonlySignal<ShownUpdate | undefined>;
}

const HOLD_MILLISECONDS = 600;
const LIVE_MILLISECONDS = 50;
/** Each picture costs the trainer time, and at full pace hundreds of updates lie between two of them anyway. */
const FLAT_OUT_SLOWING = 3;

export function useSnapshots(run: Run, unit: number): Snapshots {
  const holding = useMemo(() => ({ held: signal<ShownUpdate>(), since: -Infinity }), [run]);
  const look = async (): Promise<Snapshot> => {
    const snapshot = await run.ask('snapshot', unit);
    if (!run.isMoving.value || performance.now() - holding.since > calmed(HOLD_MILLISECONDS)) {
      holding.held.value = await run.updateToShow(snapshot, unit);
      holding.since = performance.now();
    }
    return snapshot;
  };
  const rest = (): Promise<void> => {
    // Larger models are drawn less often.
    const usual = LIVE_MILLISECONDS + (run.data.summary.columns * run.settings.value.hidden) / 8000;
    return restWhileMoving(
      run,
      reducedMotion.value ? calmed(HOLD_MILLISECONDS) : usual * (run.isFlatOut ? FLAT_OUT_SLOWING : 1),
    );
  };
  const plan = (): typeof look => {
    void [run.progress.value, run.isMoving.value, run.schedule.value];
    return look;
  };
  // The run itself reports a worker that has failed.
  return { live: useQuery(plan, [unit], { subject: run, rest, onError: ignore }).answer, held: holding.held };
}
