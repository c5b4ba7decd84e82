import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Measured } from '../../../engine/slow-measuring.ts';
import type { Run } from '../../../state/run/run.ts';
import { Button } from '../../../ui/button.tsx';
import { useReport } from '../../../ui/context.ts';
import { measuresText } from '../../../ui/text/measures.ts';
import { useQuery } from '../../../ui/use-query.ts';

interface Measurement<Result> {
  /** The last one finished. It stays while the next is made. */
  found: { result: Result; update: number } | undefined;
  /** Whether the run has moved since. */
  isDated: boolean;
  /** A progress bar and a button that cancels, or a button that measures again. */
  controls: JSX.Element;
}

/** Measures the model when the view opens, and again on request. Closing the view cancels the work. */
export function useMeasurement<Name extends keyof Measured>(run: Run, name: Name): Measurement<Measured[Name]> {
  const { measurements } = run;
  const report = useReport();
  const [isWanted, setWanted] = useState(true);
  const [share, setShare] = useState(0);
  // A replay only passes through its updates.
  const isWorking = isWanted && run.activity.value !== 'seeking';
  const measure = async (signal: AbortSignal): ReturnType<typeof measurements.measurePresent<Name>> => {
    setShare(0);
    const measured = await measurements.measurePresent(name, { onProgress: setShare, signal });
    setWanted(false);
    return measured;
  };
  const onError = (error: unknown): void => {
    setWanted(false);
    report(error);
  };
  useLayoutEffect(() => setWanted(true), [run]);
  const last = useQuery(() => (isWorking ? measure : undefined), [isWorking], { subject: run, onError }).answer.value;

  const controls = (
    <div class="measuring">
      <Button part="measure-again" onClick={() => setWanted(!isWanted)}>
        {isWanted ? measuresText.cancel : measuresText.measureNow}
      </Button>
      {isWanted && <progress value={isWorking ? share : 0} aria-label={measuresText.measuring} />}
    </div>
  );
  const found = last?.branch === measurements.branch.value ? last : undefined;
  return { found, isDated: found !== undefined && found.update !== run.progress.value.updates, controls };
}
