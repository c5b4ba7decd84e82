import './landscape.css';
import { batch } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { landscapeText as text } from './text.ts';
import { enlarged } from '../../state/focus.ts';
import { Choice } from '../../ui/fields.tsx';
import { BiasView } from './bias.tsx';
import { ChainsView } from './chains.tsx';
import { bound } from './controls.tsx';
import { CostView } from './cost.tsx';
import { NetworkView } from './network/index.tsx';
import { playTo, view } from './params.ts';
import { PatternsView } from './patterns.tsx';
import { PhasesView } from './phases.tsx';
import { MixingView, StepsView } from './steps.tsx';

const VIEWS: Record<typeof view.value, ComponentType> = {
  phases: PhasesView,
  steps: StepsView,
  mixing: MixingView,
  chains: ChainsView,
  bias: BiasView,
  network: NetworkView,
  cost: CostView,
  patterns: PatternsView,
};

export default function LandscapeScreen(): JSX.Element {
  const View = VIEWS[view.value];
  // Another view does not have that panel, and would show nothing.
  useLayoutEffect(() => () => void (enlarged.value = undefined), [View]);
  const show = (name: typeof view.value): void =>
    batch(() => {
      playTo.value = 0;
      view.value = name;
    });
  return (
    <div class="landscape">
      <Choice {...bound(view)} look="tabs" label={text.view} options={text.views} onChange={show} />
      <View />
    </div>
  );
}
