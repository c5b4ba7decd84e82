import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { ignore } from '../../engine/lifetime.ts';
import type { Step } from '../../state/lessons/lesson.ts';
import { click, runStep, setUpStep } from '../../state/lessons/step.ts';
import { until } from '../../state/waiting.ts';
import { SurroundingsContext, useSurroundings } from '../../ui/context.ts';
import { useLifetime } from '../../ui/use-query.ts';
import { revealParts } from './reveal.ts';

/** Running and answering are separate, so that a class can watch before it is told. */
export type Moment = 'predicting' | 'watching' | 'answered';

interface StepScreenProps {
  step: Step;
  seed: number;
  moment: Moment;
  /** How many presses of the clicker have gone to the screen. */
  clicks: number;
}

/** A step's screen, in a workspace of its own, so that it touches nothing that the user has made elsewhere. */
export function StepScreen({ step, seed, moment, clicks }: StepScreenProps): JSX.Element {
  const [{ page, shell }, lifetime] = [useSurroundings(), useLifetime()];
  const element = useRef<HTMLDivElement>(null);
  const surroundings = useMemo(() => ({ page, shell, workspace: setUpStep(step, seed, page, lifetime) }), []);
  const { workspace } = surroundings;
  const isAskedToRun = moment !== 'predicting';
  const isWatched = moment === 'watching' && page.focus.hasRun.value;

  useLayoutEffect(() => {
    page.lessonWorkspace.value = workspace;
    return () => {
      page.lessonWorkspace.value = undefined;
      page.focus.hasRun.value = false;
    };
  }, []);
  useLayoutEffect(() => {
    if (!isAskedToRun) return;
    page.unsettled.track(runStep(step, seed, workspace, page.focus)).catch(page.notices.report);
  }, [isAskedToRun]);
  const passedOn = useRef({ clicks: 0, turns: Promise.resolve() });
  useLayoutEffect(() => {
    for (const done = passedOn.current; done.clicks !== clicks; done.clicks += Math.sign(clicks - done.clicks)) {
      const move = clicks > done.clicks ? 'forward' : 'back';
      done.turns = page.unsettled.track(done.turns.then(() => click(move, workspace))).catch(page.notices.report);
    }
  }, [clicks]);
  // On a phone the screen is below the words. Its parts have their places only once the step has begun to run, and
  // they may move again when what it asked for has loaded.
  useEffect(() => {
    if (!isWatched) return undefined;
    // Someone who has already asked for the answer must not be scrolled away from it.
    let isWanted = true;
    const reveal = (): void => void (isWanted && element.current && revealParts(element.current, step.point));
    reveal();
    if (!workspace.isReady) until(() => workspace.isReady, lifetime).then(() => requestAnimationFrame(reveal), ignore);
    return () => (isWanted = false);
  }, [isWatched]);

  return (
    <div class="lesson-stage" ref={element}>
      <SurroundingsContext.Provider value={surroundings}>
        <shell.Screen name={step.screen} />
      </SurroundingsContext.Provider>
    </div>
  );
}
