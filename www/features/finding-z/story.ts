// Which round the screen shows, and how far its runs have cooled: as the story tells it, or as the user has chosen.
import { computed, signal, untracked } from '@preact/signals';
import { ignore, lifetimeWithin, onAbort } from '../../engine/lifetime.ts';
import { effectDuring, until } from '../../state/waiting.ts';
import type { Timeline, Workspace } from '../../state/workspace.ts';
import { animate } from '../../ui/canvas.ts';
import { STOPS, type ZParams } from './params.ts';
import type { Rounds } from './rounds.ts';

/** The story first cools slowly, to show the idea. Then it climbs from one step, searches for modes, and ends. */
export type Beat = 'opening' | 'climbing' | 'searching';

export interface Scene {
  /** An index of `STOPS`. */
  round: number;
  /** From 0 to 1. */
  cooled: number;
  beat?: Beat | undefined;
}

const [OPENING_ROUND, LAST_ROUND] = [STOPS.indexOf(1000), STOPS.indexOf(3000)];
/** How many milliseconds the runs take to cool, and how long each beat then stays. */
const COOLING = { opening: 3500, climbing: 750, chosen: 900 };
const HOLD = { opening: 1500, oneStep: 3500, climbing: 450, last: 3500, searching: 2000 };

const stepsUpTo = (round: number): number => STOPS.slice(0, round + 1).reduce((sum, steps) => sum + steps, 0);

export class Story {
  readonly scene = signal<Scene>({ round: OPENING_ROUND, cooled: 0, beat: 'opening' });
  readonly round = computed(() => this.scene.value.round);
  readonly isPlaying = computed(() => this.scene.value.beat !== undefined);
  private moving = new AbortController();

  constructor(
    readonly rounds: Rounds,
    private readonly params: ZParams,
    private readonly workspace: Workspace,
    private readonly lifetime: AbortSignal,
    private readonly options: { startsByItself: boolean; isHeldBack: () => boolean },
  ) {
    let isFirst = true;
    effectDuring(lifetime, () => {
      const { value: steps } = params.steps;
      untracked(() => {
        if (steps) this.show(STOPS.indexOf(Number(steps)));
        else if (options.startsByItself || !isFirst) this.tell();
        else this.show(LAST_ROUND);
      });
      isFirst = false;
    });
    effectDuring(lifetime, () => {
      const looksAhead = this.isPlaying.value || !options.isHeldBack();
      rounds.wanted.value = 1 + Math.max(this.round.value, looksAhead ? LAST_ROUND : 0);
    });
  }

  /** Whether the chart ends at the round on show, as it does in the story, in a recording and in some lessons. */
  get hidesLaterRounds(): boolean {
    return this.isPlaying.value || this.options.isHeldBack();
  }

  readonly togglePlay = (): void => {
    if (this.isPlaying.value) this.choose(this.scene.value.round);
    else if (this.params.steps.value) this.params.steps.value = '';
    else this.tell();
  };

  readonly choose = (round: number): void => {
    this.params.steps.value = String(STOPS[round]);
  };

  /** Its positions count the steps of all the rounds so far. */
  timeline(): Timeline {
    const goTo = (steps: number): void => {
      const round = STOPS.findIndex((_, index) => stepsUpTo(index) >= steps);
      this.moving.abort();
      this.scene.value = { round, cooled: (steps - stepsUpTo(round - 1)) / (STOPS[round] ?? 1) };
    };
    return {
      position: stepsUpTo(this.scene.peek().round),
      least: 1,
      most: stepsUpTo(STOPS.length - 1),
      unit: 'step',
      goTo,
    };
  }

  private show(round: number): void {
    this.workspace.pending.track(this.cool({ round }, COOLING.chosen, this.takeOver())).catch(ignore);
  }

  private tell(): void {
    const moving = this.takeOver();
    const hold = (milliseconds: number): Promise<void> => until(() => false, moving, milliseconds);
    const tell = async (): Promise<void> => {
      await this.cool({ round: OPENING_ROUND, beat: 'opening' }, COOLING.opening, moving);
      await hold(HOLD.opening);
      for (let round = 0; round <= LAST_ROUND; round++) {
        await this.cool({ round, beat: 'climbing' }, COOLING.climbing, moving);
        await hold(round === 0 ? HOLD.oneStep : round === LAST_ROUND ? HOLD.last : HOLD.climbing);
      }
      this.scene.value = { ...this.scene.value, beat: 'searching' };
      await hold(HOLD.searching);
      this.scene.value = { ...this.scene.value, beat: undefined };
    };
    this.workspace.services.unsettled.track(tell()).catch(ignore);
  }

  /** Ends whatever was moving the scene, and gives the lifetime of what moves it next. */
  private takeOver(): AbortSignal {
    this.moving.abort();
    this.moving = lifetimeWithin(this.lifetime);
    return this.moving.signal;
  }

  private async cool(scene: Omit<Scene, 'cooled'>, milliseconds: number, moving: AbortSignal): Promise<void> {
    this.scene.value = { ...scene, cooled: 0 };
    await until(() => this.rounds.done.value[scene.round] ?? this.rounds.failure.value, moving);
    moving.throwIfAborted();
    onAbort(
      moving,
      animate(milliseconds, (cooled) => (this.scene.value = { ...scene, cooled })),
    );
    await until(() => this.scene.value.cooled === 1, moving);
  }
}
