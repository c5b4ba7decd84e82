import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Measured } from '../../../engine/slow-measuring.ts';
import { measuresText } from '../../../ui/text/measures.ts';
import { report } from '../../../state/notices.ts';
import { measurePresent, type OfModel } from '../../../state/present-model.ts';
import type { Run } from '../../../state/run.ts';

interface Measurement<Result> {
  /** The last one finished. It stays while the next is made. */
  found: OfModel<Result> | undefined;
  /** A progress bar and a button that cancels, or a button that measures again. */
  controls: JSX.Element;
}

/** Measures the model when the view opens, and again on request. Closing the view cancels the work. */
export function useMeasurement<Name extends keyof Measured>(run: Run, name: Name): Measurement<Measured[Name]> {
  const [last, setLast] = useState<OfModel<Measured[Name]> & { run: Run }>();
  const [isWanted, setWanted] = useState(true);
  const [share, setShare] = useState(0);
  // A replay only passes through its updates.
  const isWorking = isWanted && run.activity.value !== 'seeking';

  useEffect(() => setWanted(true), [run]);
  useEffect(() => {
    if (!isWorking) return undefined;
    const working = new AbortController();
    setShare(0);
    void measurePresent(run, name, { onProgress: setShare, signal: working.signal })
      .then((found) => setLast({ ...found, run }), report)
      .finally(() => working.signal.aborted || setWanted(false));
    return () => working.abort();
  }, [run, name, isWorking]);

  const controls = (
    <div class="measuring">
      <button data-part="measure-again" onClick={() => setWanted(!isWanted)}>
        {isWanted ? measuresText.cancel : measuresText.measureNow}
      </button>
      {isWanted && <progress value={isWorking ? share : 0} aria-label={measuresText.measuring} />}
    </div>
  );
  return { found: last?.run === run && last.branch === run.branch.value ? last : undefined, controls };
}
