// Which panels and controls are in view. A lesson, a link's `hide` or `show`, and the presenter each narrow them.
import { computed, signal } from '@preact/signals';
import type { Spotlight } from './lessons/lesson.ts';
import { PAGE_SCOPE } from '../engine/link/scope.ts';
import type { Link } from './link/link.ts';

export class Focus {
  readonly spotlight = signal<Spotlight>();
  /** Whether the lesson's step has been run. */
  readonly hasRun = signal(false);
  /** The panel that has the whole screen. */
  readonly enlarged = signal<string>();

  /** While a panel is recorded: the update at which the recording ends. */
  readonly recordingTo = signal<number>();

  private readonly hiddenByLink = computed(() => this.link.paramsOf(PAGE_SCOPE).hide ?? '');
  readonly hidden = computed(() => [
    ...this.hiddenByLink.value.split(',').filter(Boolean),
    ...(this.spotlight.value?.hide ?? []),
  ]);
  /** The only parts that a link leaves, if it has `show`. The page is then a figure in someone else's. */
  readonly only = computed(() => this.link.paramsOf(PAGE_SCOPE).show?.split(','));
  /** False while the frame that holds the page is out of sight. */
  readonly isInView = signal(true);
  readonly withheld = computed(() => (this.hasRun.value ? [] : (this.spotlight.value?.withhold ?? [])));

  constructor(private readonly link: Link) {}

  /** For a part that is not one element, such as a line of a chart. */
  readonly isHidden = (part: string): boolean => this.hidden.value.includes(part) || this.withheld.value.includes(part);

  /** Whether a panel is on this screen at all, enlarged or not. */
  readonly isOffered = (part: string): boolean =>
    !this.hidden.value.includes(part) && (this.spotlight.value?.show?.includes(part) ?? true);
}
