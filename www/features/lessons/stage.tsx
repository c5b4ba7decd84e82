import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { runStep, setUpStep } from '../../state/lesson-step.ts';
import type { Step } from '../../state/lesson.ts';
import { SurroundingsContext, useSurroundings } from '../../ui/context.ts';
import { revealPart } from '../../ui/parts.ts';
import { useLifetime } from '../../ui/use-query.ts';

interface StageProps {
  step: Step;
  seed: number;
  isAskedToRun: boolean;
}

/** A step's screen, in a workspace of its own, so that it touches nothing that the user has made elsewhere. */
export function Stage({ step, seed, isAskedToRun }: StageProps): JSX.Element {
  const [{ page, shell }, lifetime] = [useSurroundings(), useLifetime()];
  const element = useRef<HTMLDivElement>(null);
  const surroundings = useMemo(() => ({ page, shell, workspace: setUpStep(step, seed, page, lifetime) }), []);
  const { workspace } = surroundings;

  useLayoutEffect(() => {
    page.lessonWorkspace.value = workspace;
    return () => {
      page.lessonWorkspace.value = undefined;
      page.focus.hasRun.value = false;
    };
  }, []);
  useLayoutEffect(() => {
    if (!isAskedToRun) return;
    // On a phone the screen is below the words.
    revealPart(element.current, step.point[0]);
    page.unsettled.track(runStep(step, seed, workspace, page.focus)).catch(page.notices.report);
  }, [isAskedToRun]);

  return (
    <div class="lesson-stage" ref={element}>
      <SurroundingsContext.Provider value={surroundings}>
        <shell.Screen name={step.screen} />
      </SurroundingsContext.Provider>
    </div>
  );
}
