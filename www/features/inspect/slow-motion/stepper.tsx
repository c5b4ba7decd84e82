import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { methodSpec } from '#engine';
import type { Run } from '../../../state/run/run.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Switch } from '../../../ui/fields.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Icon } from '../../../ui/icon.tsx';
import { useInspection } from '../inspection.ts';
import { codeText } from './code-text.ts';
import { FormulaLine } from './formula-line.tsx';
import type { Scene } from './scene.ts';
import { stagesText } from './stages-text.ts';
import { isAmong, rank, stopsOf, symbolOf } from './stages.ts';
import { useStepping } from './use-stepping.ts';

const STAGE_MILLISECONDS = 2200;

/** The controls, the present stage in words, and the whole update as a formula. */
export function Stepper({ run, scene }: { run: Run; scene: Scene }): JSX.Element {
  const { frame, route, stage } = scene;
  const [step, { code }] = [useStepping(run, route), useInspection().view];
  const [isAutomatic, setAutomatic] = useState(false);
  const isPlaying = run.activity.value === 'playing';
  useEffect(() => {
    if (isPlaying) setAutomatic(false);
    if (!isAutomatic) return undefined;
    const timer = setTimeout(() => step(1), STAGE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isAutomatic, isPlaying, rank(stage)]);

  const stops = stopsOf(route);
  const place = stops.filter((stop) => rank(stop) <= rank(stage)).length;
  return (
    <section class="panel stepper" data-part="stages" aria-label={stagesText.region}>
      <div class="stepper-controls">
        <IconButton
          part="stage-back"
          icon="left"
          label={stagesText.back}
          aria-keyshortcuts="PageUp"
          aria-disabled={place === 1 && frame.update === 1}
          onClick={() => step(-1)}
        />
        <Button class="primary" part="stage-next" aria-keyshortcuts="PageDown" onClick={() => step(1)}>
          {stage.name === 'weights' ? stagesText.apply : stagesText.next} <Icon name="right" />
        </Button>
        <Switch part="stage-auto" label={stagesText.automatic} value={isAutomatic} onChange={setAutomatic} />
        <Switch part="stage-code" label={codeText.asCode} value={code.value} onChange={(on) => (code.value = on)} />
      </div>
      <p class="stage-words" aria-live="polite" data-testid="stage" data-stage={stage.name}>
        <b>
          {stage.name === 'visible' && frame.particleWeights ? stagesText.weighing.name : stagesText.names[stage.name]}{' '}
          {symbolOf(stage, route)}
        </b>{' '}
        {sentenceFor(scene)}
      </p>
      <p class="note stage-place" data-testid="stage-place">
        <span>{stagesText.update(formatCount(frame.update))}</span> <span>{stagesText.place(place, stops.length)}</span>
      </p>
      <FormulaLine scene={scene} />
    </section>
  );
}

function sentenceFor({ frame: { settings, gibbs, particleWeights }, route, stage }: Scene): string {
  const [{ name }, isExact] = [stage, methodSpec(settings.method).origin === 'model'];
  if (name === 'visible' && route.chain === 'unseen') return stagesText.unseen[settings.method];
  if (name === 'visible' && stage.gibbs < route.k) return stagesText.midChain(stage.gibbs, route.k);
  if (name === 'start' && stage.gibbs === 1) return gibbs?.isNew ? stagesText.newChain : stagesText.keptChain;
  if (name === 'negative' && isExact) return stagesText.exactNegative;
  if (name === 'fantasy-hidden' && isExact) return stagesText.exactHidden;
  const kind = particleWeights?.logZGuess === undefined ? 'flips' : 'noise';
  const isWeighted = particleWeights && isAmong(['fantasy-hidden', 'positive', 'negative'], name);
  const asides = [
    (name === 'positive' || name === 'negative') && settings.centring && stagesText.centred,
    name === 'step' && settings.momentum > 0 && stagesText.momentum,
    name === 'step' && settings.weightDecay > 0 && stagesText.decay,
  ];
  return [isWeighted ? stagesText.weighted[name][kind] : stagesText.sentences[name], ...asides]
    .filter(Boolean)
    .join(' ');
}
