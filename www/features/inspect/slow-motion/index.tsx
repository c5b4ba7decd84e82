import './slow-motion.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { isHidden } from '../../../state/focus.ts';
import type { Run } from '../../../state/run.ts';
import { selectedUnit } from '../../train/selected-unit.ts';
import { NoAnswer, useNextUpdate } from '../following.tsx';
import { ANY_PIXEL, gibbsStep, particle, selectedPixel, stageName } from '../params.ts';
import { ArithmeticPanel } from './arithmetic-panel.tsx';
import { ChainPanel } from './chain-panel.tsx';
import { pointed, type Scene } from './scene.ts';
import { gibbsStepOf, routeOf, settle } from './stages.ts';
import { Stepper } from './stepper.tsx';
import { UpdatePanel } from './update-panel.tsx';

export function SlowMotion({ run }: { run: Run }): JSX.Element {
  const wanted = { name: stageName.value, gibbs: gibbsStep.value };
  const spot = pointed.value;
  const pixel = spot?.layer === 'pixel' ? spot.index : selectedPixel.value;
  const focus = {
    particle: particle.value,
    gibbs: gibbsStepOf(wanted, run.settings.value.k),
    unit: spot?.layer === 'unit' ? spot.index : selectedUnit.value,
    pixel: pixel === ANY_PIXEL ? undefined : pixel,
  };
  const { value: frame, error } = useNextUpdate(run, JSON.stringify(focus), () => run.ask('traceFrame', focus));
  useEffect(() => () => void (pointed.value = undefined), []);
  if (!frame) return <NoAnswer error={error} />;

  const route = routeOf(frame);
  const layers = { pixel: run.data.summary, unit: { columns: frame.settings.hidden } };
  const scene: Scene = { frame, route, stage: settle(wanted, route), layers };
  return (
    <div class={isHidden('later-stages') ? 'slow-motion no-preview' : 'slow-motion'}>
      <Stepper run={run} scene={scene} />
      <ChainPanel run={run} scene={scene} />
      <UpdatePanel scene={scene} />
      <ArithmeticPanel scene={scene} subject={spot?.stage ?? scene.stage} />
    </div>
  );
}
