import { signal, type ReadonlySignal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import type { Snapshot } from '#engine';
import { sleep } from '../../engine/pace.ts';
import { reducedMotion } from '../../state/appearance.ts';
import type { Run } from '../../state/run.ts';
import { isFlatOut } from '../../state/spare-time.ts';

export interface Snapshots {
  /** For what changes smoothly, such as weights. */
  live: ReadonlySignal<Snapshot | undefined>;
  /** For what is different at every update, such as particles: each stays long enough to be read. */
  held: ReadonlySignal<Snapshot | undefined>;
}

const HOLD_MILLISECONDS = 600;
const LIVE_MILLISECONDS = 50;
/** Each picture costs the trainer time, and at full pace hundreds of updates lie between two of them anyway. */
const FLAT_OUT_SLOWING = 3;

/** Pulls snapshots while the view is on screen. One is asked for only after the last is drawn, so none queue up. */
export function useSnapshots(run: Run, unit: number): Snapshots {
  const snapshots = useMemo(() => ({ live: signal<Snapshot>(), held: signal<Snapshot>() }), [run]);
  useEffect(() => {
    let wanted = true;
    const pull = async (): Promise<void> => {
      let heldAt = -Infinity;
      let drawn: unknown;
      while (wanted) {
        const progress = run.progress.peek();
        const isPaused = run.activity.peek() === 'paused';
        const isHoldOver = isPaused || performance.now() - heldAt > HOLD_MILLISECONDS * (reducedMotion.peek() ? 4 : 1);
        if (progress !== drawn && (isHoldOver || !reducedMotion.peek())) {
          drawn = progress;
          const snapshot = await run.ask('snapshot', unit);
          if (wanted) snapshots.live.value = snapshot;
        }
        if (isHoldOver && snapshots.held.peek() !== snapshots.live.peek()) {
          snapshots.held.value = snapshots.live.peek();
          heldAt = performance.now();
        }
        // Larger models are drawn less often. In a hidden tab, no frame comes and nothing is asked for.
        const rest = LIVE_MILLISECONDS + (snapshots.live.peek()?.weights.length ?? 0) / 8000;
        await sleep(rest);
        for (let rests = 1; rests < FLAT_OUT_SLOWING && isFlatOut(run); rests++) await sleep(rest);
        await new Promise(requestAnimationFrame);
      }
    };
    // The run itself reports a worker that has failed.
    pull().catch(() => undefined);
    return () => void (wanted = false);
  }, [run, unit]);
  return snapshots;
}
