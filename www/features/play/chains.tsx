// Runs a set of Gibbs chains slowly enough to watch, with their controls.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Frame } from '../../engine/services/playing.ts';
import { playText } from './text.ts';
import { trainText } from '../train/text.ts';
import { reducedMotion } from '../../state/appearance.ts';
import { report } from '../../state/notices.ts';
import { Choice } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { IconButton } from '../../ui/icon.tsx';
import { PlayButton } from '../../ui/play-button.tsx';
import { params } from './params.ts';

const HOLD_MILLISECONDS = 300;
const MOST_STEPS_PER_FRAME = 100;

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
  const [shown, setShown] = useState<{ frame: F; round: number }>();
  const [until, setUntil] = useState(recipe.steps);
  const round = useRef(0);
  const latest = useRef(recipe);
  latest.current = recipe;
  const show = async (steps: number): Promise<void> => {
    const asked = round.current;
    const frame = await latest.current.frameAt(steps);
    if (asked === round.current) setShown({ frame, round: asked });
  };

  useEffect(() => {
    setUntil(recipe.steps);
    Promise.all([recipe.start(), show(0)]).catch(report);
    return () => void round.current++;
  }, [...inputs, params.seed.value]);

  const done = shown?.frame.steps ?? 0;
  useEffect(() => {
    if (!shown || done >= until) return undefined;
    // The first steps change most, so they come one at a time.
    const gradual = Math.min(MOST_STEPS_PER_FRAME, Math.max(1, Math.floor(0.4 * done)));
    const next = Math.min(until, done + (reducedMotion.peek() ? recipe.steps : gradual));
    const hold = until === done + 1 ? 0 : HOLD_MILLISECONDS * (reducedMotion.peek() && done > 0 ? 8 : 1);
    // In a hidden tab no frame comes, and the chains wait.
    const advance = (): void => void (shown.round === round.current && show(next).catch(report));
    let frame = 0;
    const timer = setTimeout(() => (frame = requestAnimationFrame(advance)), hold);
    return () => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
    };
  }, [shown, until]);

  return { frame: shown?.frame, isPlaying: until > done + 1, goOn: (steps) => setUntil(done + steps) };
}

export function ChainControls({ chains: { frame, isPlaying, goOn } }: { chains: Chains }): JSX.Element {
  const restart = (): void => void (params.seed.value = (params.seed.value + 1) % 2 ** 32);
  return (
    <div class="transport play-tools">
      <PlayButton isPlaying={isPlaying} onClick={() => goOn(isPlaying ? 0 : Infinity)} />
      <IconButton data-part="step" icon="step" label={playText.gibbsStep} onClick={() => goOn(1)} />
      <IconButton data-part="reset" icon="reset" label={playText.restart} onClick={restart} />
      <p class="field counter" data-part="steps">
        <span class="field-label">{playText.steps}</span>
        <b data-testid="steps">{formatCount(frame?.steps ?? 0)}</b>
      </p>
    </div>
  );
}

export function ShowChoice(): JSX.Element {
  return (
    <Choice
      part="show"
      label={trainText.show}
      options={{ probabilities: trainText.probabilities, samples: trainText.samples }}
      value={params.show.value}
      onChange={(choice) => (params.show.value = choice)}
    />
  );
}
