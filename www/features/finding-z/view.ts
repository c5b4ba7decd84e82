// What the panels share: the round on show, and the answers that the screen may give by now.
import { computed, type ReadonlySignal } from '@preact/signals';
import type { LogZPicture, RoundPicture, SearchedPicture } from '../../engine/extras.ts';
import type { Layout } from '../../engine/layout.ts';
import type { ZParams } from './params.ts';
import type { Beat, Story } from './story.ts';

export interface View {
  round: RoundPicture;
  /** The rounds on the chart. */
  charted: RoundPicture[];
  /** What the search for modes made of this round, once that is shown. */
  searched: SearchedPicture | undefined;
  estimate: LogZPicture;
  /** The exact log Z, or else the estimate of the longest round that has been made. */
  reference: number;
  /** The opening keeps its answer back until the runs have cooled. */
  hasAnswer: boolean;
  beat: Beat | undefined;
  of: Layout;
}

/** `mark` is how many of the round's marks the runs have passed. It changes far more often than the rest. */
export function viewOf(
  story: Story,
  params: ZParams,
): { view: ReadonlySignal<View | undefined>; mark: ReadonlySignal<number> } {
  const { scene, rounds } = story;
  // Until the round that was asked for has been made, the longest so far stands in, under its own number of steps.
  const index = computed(() => Math.min(scene.value.round, rounds.done.value.length - 1));
  const beat = computed(() => scene.value.beat);
  const isThere = computed(() => index.value === scene.value.round);
  const hasAnswer = computed(() => beat.value !== 'opening' || scene.value.cooled === 1);
  const mark = computed(() => {
    const last = (rounds.done.value[index.value]?.coldness.length ?? 1) - 1;
    return isThere.value ? Math.floor(scene.value.cooled * last) : beat.value === 'opening' ? 0 : last;
  });
  const view = computed((): View | undefined => {
    const [done, of] = [rounds.done.value, rounds.examples.value?.of];
    const [round, longest] = [done[index.value], done.at(-1)];
    if (!round || !longest || !of || (beat.value === 'opening' && !isThere.value)) return undefined;
    const searched = params.search.value && (!beat.value || beat.value === 'searching') ? round.searched : undefined;
    const upToHere = done.slice(beat.value === 'opening' ? index.value : 0, index.value + 1);
    return {
      ...{ round, searched, of, beat: beat.value, hasAnswer: hasAnswer.value },
      charted: story.hidesLaterRounds ? upToHere : done,
      estimate: searched?.estimate ?? round.cooling,
      reference: round.exact ?? (longest.searched?.estimate ?? longest.cooling).logZ.value,
    };
  });
  return { view, mark };
}

/** A difference of fewer nats than this is called agreement. */
export const CLOSE = 1;

/** How much the search for modes adds to what cooling gave, if that is worth telling. */
export function liftOf({ round, searched }: Pick<View, 'round' | 'searched'>): number | undefined {
  const lift = searched ? searched.estimate.logZ.value - round.cooling.logZ.value : 0;
  return lift > CLOSE ? lift : undefined;
}
