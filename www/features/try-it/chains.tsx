// Runs a set of Gibbs chains slowly enough to watch, with their controls.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Frame } from '../../engine/services/try-it.ts';
import { reducedMotion } from '../../ui/appearance.ts';
import { Counter, Transport } from '../../ui/control-bar.tsx';
import { bound, Choice } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { particlesText } from '../../ui/text/particles.ts';
import { useQuery } from '../../ui/use-query.ts';
import { usePlayground } from './playground.ts';
import { tryItText } from './text.ts';

const HOLD_MILLISECONDS = 300;
const MAX_STEPS_PER_FRAME = 100;

interface Recipe<F> {
  start: () => Promise<void>;
  frameAt: (steps: number) => Promise<F>;
  /** How far the chains go by themselves. */
  steps: number;
}

export interface Chains<F = Frame> {
  frame: F | undefined;
  isPlaying: boolean;
  /** Goes on until that many more steps are done. */
  goOn: (steps: number) => void;
}

/** The chains start again whenever one of `inputs`, or the seed, changes. */
export function useChains<F extends Frame>(recipe: Recipe<F>, inputs: unknown[]): Chains<F> {
  const { seed } = usePlayground().params;
  // `asked` is the step that should be on screen, and `until` the step at which the chains stop.
  const chains = useMemo(
    () => ({ isStarted: false, asked: signal(0), until: signal(recipe.steps) }),
    [...inputs, seed.value],
  );
  const latest = useRef(recipe);
  latest.current = recipe;
  const reach = async (steps: number): Promise<{ frame: F; of: object }> => {
    const starting = chains.isStarted || latest.current.start();
    chains.isStarted = true;
    const [frame] = await Promise.all([latest.current.frameAt(steps), starting]);
    return { frame, of: chains };
  };
  const shown = useQuery(() => reach.bind(undefined, chains.asked.value), [chains]).answer.value;

  const [done, until] = [shown?.of === chains ? shown.frame.steps : 0, chains.until.value];
  useLayoutEffect(() => {
    if (shown?.of !== chains || done >= until) return undefined;
    // The first steps change most, so they come one at a time.
    const gradual = Math.min(MAX_STEPS_PER_FRAME, Math.max(1, Math.floor(0.4 * done)));
    const next = Math.min(until, done + (reducedMotion.peek() ? recipe.steps : gradual));
    const hold = until === done + 1 ? 0 : HOLD_MILLISECONDS * (reducedMotion.peek() && done > 0 ? 8 : 1);
    // In a hidden tab no frame comes, and the chains wait.
    let frame = 0;
    const timer = setTimeout(() => (frame = requestAnimationFrame(() => (chains.asked.value = next))), hold);
    return () => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
    };
  }, [shown, chains, until]);

  return { frame: shown?.frame, isPlaying: until > done + 1, goOn: (steps) => (chains.until.value = done + steps) };
}

export function ChainControls({ chains: { frame, isPlaying, goOn } }: { chains: Chains }): JSX.Element {
  const { seed } = usePlayground().params;
  return (
    <Transport
      class="try-it-tools"
      words={{ step: tryItText.gibbsStep, reset: tryItText.restart }}
      isPlaying={isPlaying}
      onPlay={() => goOn(isPlaying ? 0 : Infinity)}
      onStep={() => goOn(1)}
      onReset={() => (seed.value = (seed.value + 1) % (seed.max + 1))}
    >
      <Counter part="steps" testId="steps" label={tryItText.steps} value={formatCount(frame?.steps ?? 0)} />
    </Transport>
  );
}

export function ShowChoice(): JSX.Element {
  const { params } = usePlayground();
  return (
    <Choice
      {...bound(params.show)}
      label={particlesText.show}
      options={{ probabilities: particlesText.probabilities, samples: particlesText.samples }}
    />
  );
}
