import { useRef } from 'preact/hooks';
import type { Run } from '../../../state/run/run.ts';
import { useAction } from '../../../ui/button.tsx';
import { useInspection, type Inspection } from '../inspection.ts';
import { rank, settle, stopsOf, type Route } from './stages.ts';

type Direction = 1 | -1;

/** Steps through the stages, and at either end moves the run itself. A clicker does the same. */
export function useStepping(run: Run, route: Route): (direction: Direction) => void {
  const inspection = useInspection();
  const latest = useRef({ run, route });
  latest.current = { run, route };
  // Presses take turns, so that a quick second one cannot make or undo the same update twice.
  const turns = useRef(Promise.resolve());
  const step = (direction: Direction): void => {
    turns.current = turns.current.then(() => move(inspection, latest.current.run, latest.current.route, direction));
  };
  useAction('forward', () => step(1));
  useAction('back', () => step(-1));
  return step;
}

async function move(inspection: Inspection, run: Run, route: Route, direction: Direction): Promise<void> {
  if (run.isMoving.value) await run.pause();
  const here = rank(settle(inspection.stage, route));
  const stops = stopsOf(route);
  const next = direction > 0 ? stops.find((stop) => rank(stop) > here) : stops.findLast((stop) => rank(stop) < here);
  if (next) return inspection.goToStage(next);
  const { updates } = run.progress.value;
  if (direction > 0) await run.step();
  else if (updates > 0) await run.seek(updates - 1);
  if (run.progress.value.updates !== updates)
    inspection.goToStage({ name: direction > 0 ? 'data' : 'weights', gibbs: 1 });
}
