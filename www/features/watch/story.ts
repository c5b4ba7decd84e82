// How the Watch screen plays its run: the first update in three slow beats, then faster and faster by CD, and at last
// by PCD.
import { computed, signal, untracked } from '@preact/signals';
import type { Push, SettingsInput } from '#engine';
import { ignore, lifetimeWithin, onAbort } from '../../engine/lifetime.ts';
import { afterFading } from '../../engine/schedule.ts';
import type { Run } from '../../state/run/run.ts';
import type { Session } from '../../state/session.ts';
import { effectDuring, until } from '../../state/waiting.ts';
import { isDefaultStory, pcdFrom } from './persistent-ending.ts';

/** By this update the default run has shown what CD can do. */
export const STORY_UPDATES = 3000;
const BEAT_MILLISECONDS = { up: 2800, down: 2800, push: 2400 };
/** Long enough to see CD's dreams and to read why they are poor. */
const INTERLUDE_MILLISECONDS = 5000;

export type Beat = keyof typeof BEAT_MILLISECONDS;

export class Story {
  /** How far the first update has got, while it is being told. */
  readonly beat = signal<Beat>();
  /** The phase that a copy of the run is learning from alone. */
  readonly alone = signal<Push>();
  readonly isPlaying = computed(() => this.telling.value !== undefined || this.session.isPlaying.value);
  private readonly telling = signal<AbortController>();
  private resumesAfterAlone = false;

  constructor(
    readonly session: Session,
    private readonly lifetime: AbortSignal,
    private readonly startsByItself: boolean,
    isPresenting: () => boolean,
  ) {
    const usual = session.tempo;
    onAbort(lifetime, () => (session.tempo = usual));
    let isFirstRun = true;
    effectDuring(lifetime, () => {
      const run = session.run.value;
      session.tempo = { pace: 'story', until: STORY_UPDATES };
      if (!run) return;
      untracked(() => {
        this.stop();
        const isFresh = run.furthest.value + run.position.value === 0 && !run.beganFromModel && !run.isMoving.value;
        // Any later run, and any on the user's own data, is one that the user asked for.
        if (startsByItself && isFresh) this.play(run, !isFirstRun || run.ownData !== undefined);
      });
      isFirstRun = false;
    });
    let wasPlaying = false;
    effectDuring(lifetime, () => {
      const run = session.run.value;
      const hasPaused = wasPlaying && run?.activity.value === 'paused';
      wasPlaying = run?.activity.value === 'playing';
      untracked(() => {
        const goesOnByItself = startsByItself && !isPresenting();
        if (hasPaused && goesOnByItself && this.isAtInterlude(run)) this.tellInterlude(run).catch(ignore);
      });
    });
  }

  readonly togglePlay = (): void => {
    const run = this.session.run.value;
    if (this.telling.value) this.stopTelling();
    else if (!run || this.session.slot.loading.value || this.session.isPlaying.value) this.session.togglePlay();
    else this.play(run, true);
  };

  /** Leaves the first update untold. */
  readonly stop = (): void => {
    this.stopTelling();
    this.beat.value = undefined;
  };

  readonly restart = (changes: SettingsInput): Promise<boolean> => this.session.restart(changes, !this.startsByItself);

  /** Trains the same model on by PCD, for long enough to change its dreams. */
  async goOnWithPcd(run: Run): Promise<void> {
    this.stop();
    await this.session.apply(pcdFrom(run.position.value, run.settings.value));
    this.play(run, true);
  }

  async keepTraining(run: Run): Promise<void> {
    const settings = run.settings.value;
    if (settings.fadeTo > 0 && run.position.value >= settings.fadeTo) await this.session.apply(afterFading(settings));
    this.play(run, true);
  }

  /** The run rests meanwhile, so that letting go returns to the very picture that was there. */
  holdAlone(push: Push | undefined): void {
    // A short press ends by a timer, which can outlast the screen. The run must not then start where nobody sees it.
    if (this.lifetime.aborted) return;
    if (push && !this.alone.value) {
      this.resumesAfterAlone = this.isPlaying.value && this.session.run.value?.activity.value !== 'seeking';
    }
    if (this.resumesAfterAlone && this.isPlaying.value === Boolean(push)) this.togglePlay();
    this.alone.value = push;
  }

  private play(run: Run, isAsked: boolean): void {
    const train = (updates: number): Promise<void> =>
      isAsked ? run.play(this.session.pace, { updates }) : run.demonstrate(this.session.pace, { updates });
    const stop = this.session.nextStop(run);
    const telling = (this.telling.value = lifetimeWithin(this.lifetime));
    this.tellFirstUpdate(run, () => train(1), telling.signal).then(() => {
      this.beat.value = undefined;
      void train(stop);
      this.stopTelling();
    }, ignore);
  }

  /** Whether the default run has just come to the end of CD, and neither a link nor the user has other plans for it. */
  private isAtInterlude(run: Run): boolean {
    const settings = run.settings.value;
    const hasOtherFuture = settings.method === 'cd' && run.furthest.value > STORY_UPDATES;
    const isDefault = isDefaultStory(STORY_UPDATES, settings) && !run.beganFromModel && !run.data.below;
    return run.position.value === STORY_UPDATES && isDefault && !hasOtherFuture && !this.session.params.until.value;
  }

  private async tellInterlude(run: Run): Promise<void> {
    const { signal } = (this.telling.value = lifetimeWithin(this.lifetime));
    await until(() => run.isMoving.value, signal, INTERLUDE_MILLISECONDS);
    const goesOn = !run.isMoving.value && this.isAtInterlude(run);
    const settings = run.settings.value;
    if (goesOn && settings.method === 'cd') await run.change(pcdFrom(STORY_UPDATES, settings), { isAsked: false });
    signal.throwIfAborted();
    if (goesOn) void run.demonstrate(this.session.pace, { updates: this.session.nextStop(run) });
    this.stopTelling();
  }

  /** Goes on from the beat at which it was paused. A pace that the user chose leaves it out, as does a run in motion. */
  private async tellFirstUpdate(run: Run, update: () => Promise<void>, telling: AbortSignal): Promise<void> {
    const beats = Object.keys(BEAT_MILLISECONDS) as Beat[];
    if (run.position.value > 0 || this.session.pace !== 'story') return;
    for (const beat of beats.slice(beats.indexOf(this.beat.value ?? 'up'))) {
      this.beat.value = beat;
      // No frame comes in a hidden tab, so the story waits for its viewer.
      await new Promise(requestAnimationFrame);
      telling.throwIfAborted();
      if (beat === 'push') await update();
      await until(() => run.isMoving.value, telling, BEAT_MILLISECONDS[beat]);
      if (run.isMoving.value) return;
    }
  }

  private stopTelling(): void {
    this.telling.value?.abort();
    this.telling.value = undefined;
    // That beat shows an update that is already past, which a paused screen must not.
    if (this.beat.value === 'push') this.beat.value = undefined;
  }
}
