import './small-models.css';
import { batch } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { ignore } from '../../engine/lifetime.ts';
import { compileModule } from '../../engine/wasm.ts';
import { useFocus } from '../../ui/context.ts';
import { Failure } from '../../ui/failure.tsx';
import { bound, Choice } from '../../ui/fields.tsx';
import { shellText } from '../../ui/text/shell.ts';
import { useQuery } from '../../ui/use-query.ts';
import { BiasView } from './bias.tsx';
import { ChainsView } from './chains.tsx';
import { CostView } from './cost.tsx';
import { DerivationView } from './derivation/index.tsx';
import { NetworkView } from './network/index.tsx';
import type { SCREEN } from './params.ts';
import { PatternsView } from './patterns.tsx';
import { PhasesView } from './phases.tsx';
import { useSmallModels } from './small-models.ts';
import { MixingView, StepsView } from './steps.tsx';
import { smallModelsText as text } from './text.ts';

type ViewName = typeof SCREEN.params.view.fallback;

const VIEWS: Record<ViewName, ComponentType> = {
  phases: PhasesView,
  steps: StepsView,
  mixing: MixingView,
  chains: ChainsView,
  bias: BiasView,
  network: NetworkView,
  derivation: DerivationView,
  cost: CostView,
  patterns: PatternsView,
};

/** By the question that they answer, in the order of the lessons. */
const GROUPS: Record<keyof typeof text.questions, ViewName[]> = {
  z: ['network', 'cost'],
  learning: ['phases', 'derivation'],
  sampling: ['mixing', 'chains'],
  cd: ['steps', 'bias', 'patterns'],
};

export default function SmallModelsScreen(): JSX.Element {
  const [tries, setTries] = useState(0);
  const { answer, error } = useQuery(() => () => compileModule('extras'), [tries], { onError: ignore });
  if (error.value) return <Failure error={error.value} onRetry={() => setTries(tries + 1)} />;
  return answer.value ? <Views /> : <p class="start-up">{shellText.loading}</p>;
}

function Views(): JSX.Element {
  const [{ view, playTo }, { enlarged }] = [useSmallModels().screen, useFocus()];
  const View = VIEWS[view.value];
  // Another view does not have that panel, and would show nothing.
  useLayoutEffect(() => () => void (enlarged.value = undefined), [View]);
  const show = (name: ViewName): void =>
    batch(() => {
      playTo.value = 0;
      view.value = name;
    });
  const groups = Object.entries(GROUPS).map(
    ([question, views]) => [text.questions[question as keyof typeof GROUPS], views] as const,
  );
  return (
    <div class="small-models">
      <Choice {...bound(view)} look="tabs" label={text.view} options={text.views} groups={groups} onChange={show} />
      <View />
    </div>
  );
}
