import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Run } from '../../../state/run.ts';
import { gibbsStep, stageName } from '../params.ts';
import { goToStage } from './scene.ts';
import { rank, settle, stopsOf, type Route } from './stages.ts';

type Direction = 1 | -1;

/** Steps through the stages, and at either end moves the run itself. Page Down and Page Up do the same. */
export function useStepping(run: Run, route: Route): (direction: Direction) => Promise<void> {
  const latest = useRef({ run, route });
  latest.current = { run, route };
  // Presses take turns, so that a quick second one cannot make or undo the same update twice.
  const turns = useRef(Promise.resolve());
  const step = (direction: Direction): Promise<void> =>
    (turns.current = turns.current.then(() => move(latest.current.run, latest.current.route, direction)));

  useLayoutEffect(() => {
    const stepByKey = (event: KeyboardEvent): void => {
      const direction = ({ PageDown: 1, PageUp: -1 } as const)[event.key];
      if (!direction || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      void step(direction);
    };
    document.addEventListener('keydown', stepByKey);
    return () => document.removeEventListener('keydown', stepByKey);
  }, []);
  return step;
}

async function move(run: Run, route: Route, direction: Direction): Promise<void> {
  if (run.activity.value !== 'paused') await run.pause();
  const here = rank(settle({ name: stageName.value, gibbs: gibbsStep.value }, route));
  const stops = stopsOf(route);
  const next = direction > 0 ? stops.find((stop) => rank(stop) > here) : stops.findLast((stop) => rank(stop) < here);
  if (next) return goToStage(next);
  const { updates } = run.progress.value;
  if (direction > 0) await run.step();
  else if (updates > 0) await run.seek(updates - 1);
  if (run.progress.value.updates !== updates) goToStage({ name: direction > 0 ? 'data' : 'weights', gibbs: 1 });
}
