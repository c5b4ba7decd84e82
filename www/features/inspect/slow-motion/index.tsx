import './slow-motion.css';
import './narrow.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Run } from '../../../state/run/run.ts';
import { useFocus } from '../../../ui/context.ts';
import { useInspection } from '../inspection.ts';
import { NoAnswer } from '../no-answer.tsx';
import { ANY_PIXEL } from '../params.ts';
import { useNextUpdate } from '../use-next-update.ts';
import { ArithmeticPanel } from './arithmetic-panel.tsx';
import { ChainPanel } from './chain-panel.tsx';
import { CodePanel } from './code-panel.tsx';
import type { Scene } from './scene.ts';
import { gibbsStepOf, isAmong, OF_WEIGHTS, routeOf, settle } from './stages.ts';
import { Stepper } from './stepper.tsx';
import { SwapsPanel } from './swaps-panel.tsx';
import { UpdatePanel } from './update-panel.tsx';
import { WeighingPanel } from './weighing-panel.tsx';

export function SlowMotion({ run }: { run: Run }): JSX.Element {
  const [{ view, unit, pointed, stage: wanted }, { isHidden }] = [useInspection(), useFocus()];
  const spot = pointed.value;
  const pixel = spot?.layer === 'pixel' ? spot.index : view.pixel.value;
  const focus = {
    particle: view.particle.value,
    gibbs: gibbsStepOf(wanted, run.settings.value.k),
    unit: spot?.layer === 'unit' ? spot.index : unit.value,
    pixel: pixel === ANY_PIXEL ? undefined : pixel,
  };
  const { value: frame, error } = useNextUpdate(run, JSON.stringify(focus), () => run.ask('traceFrame', focus));
  useEffect(() => () => void (pointed.value = undefined), []);
  if (!frame || error) return <NoAnswer error={error} />;

  const route = routeOf(frame);
  const layers = { pixel: run.data.summary, unit: { columns: frame.settings.hidden } };
  const scene: Scene = { frame, route, stage: settle(wanted, route), layers };
  return (
    <div
      class={isHidden('later-stages') ? 'slow-motion no-preview' : 'slow-motion'}
      data-half={isAmong(OF_WEIGHTS, scene.stage.name) ? 'weights' : 'chain'}
    >
      <Stepper run={run} scene={scene} />
      <ChainPanel run={run} scene={scene} />
      <UpdatePanel scene={scene} />
      {view.code.value ? (
        <CodePanel scene={scene} />
      ) : frame.swaps && scene.stage.name === 'visible' && !spot ? (
        <SwapsPanel swaps={frame.swaps} of={layers.pixel} />
      ) : frame.particleWeights && (spot?.stage ?? scene.stage).name === 'visible' ? (
        <WeighingPanel run={run} scene={scene} weights={frame.particleWeights} />
      ) : (
        <ArithmeticPanel scene={scene} subject={spot?.stage ?? scene.stage} />
      )}
    </div>
  );
}
