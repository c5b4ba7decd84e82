// The lessons that the user has written or opened. They are held here too, since the editor must not wait for the store.
import { batch, computed, signal } from '@preact/signals';
import { linkHashOf, type Listing } from '../../engine/attachments.ts';
import { hashIn } from '../../engine/link/attachment-names.ts';
import { ID_PREFIXES, newId } from '../keeping/records.ts';
import type { Place } from '../keeping/store.ts';
import type { Services } from '../services.ts';
import { namesInLesson } from './lesson-file.ts';
import { FORMAT, VERSION, type WrittenLesson, type WrittenStep } from './lesson.ts';

/** The start of a kept lesson's name in a route. */
export const OWN = ID_PREFIXES.lesson;

export interface KeptLesson {
  name: string;
  savedAt: number;
  written: WrittenLesson;
  /** What no step names any more stays until the next visit, so that Undo can bring a step back whole. */
  attached: Listing[];
  /** The same object through all of this tab's edits, even if they move the lesson to a new name. */
  place: Place;
}

export class Library {
  /** The last to be changed comes first. It is the one that new steps are added to. */
  readonly lessons = computed(() => this.kept.value.toSorted((a, b) => b.savedAt - a.savedAt));
  readonly isLoaded = signal(false);
  private readonly kept = signal<KeptLesson[]>([]);

  /** `onMove` is told when another tab has changed a lesson too, so that this tab's version has a new name. */
  constructor(
    private readonly services: Pick<Services, 'store' | 'shelf' | 'notices' | 'unsettled'>,
    private readonly onMove: (from: string, to: string) => void,
  ) {}

  /** Takes in whatever other tabs have written. */
  async load(): Promise<void> {
    const { store, unsettled } = this.services;
    const before = this.kept.peek();
    const records = await unsettled.track(store.list('lesson'));
    // The list is older than an edit that was made meanwhile.
    if (this.kept.value !== before) return this.load();
    const lessons = records.map(({ id, savedAt, written, attached: all = [] }) => {
      const known = this.find(id);
      const isKnown = known && (known.savedAt === savedAt || known.place.savedAt === savedAt);
      const attached = all.filter((listing) => namesInLesson(written).map(hashIn).includes(linkHashOf(listing)));
      return isKnown ? known : { name: id, savedAt, written, attached, place: { id, savedAt } };
    });
    batch(() => {
      this.kept.value = lessons;
      this.isLoaded.value = true;
    });
  }

  find(name: string): KeptLesson | undefined {
    return this.kept.value.find((lesson) => lesson.name === name);
  }

  /** Gives its name. A lesson that is here already is not added twice. */
  add(written: WrittenLesson): string {
    const same = this.kept.value.find((lesson) => JSON.stringify(lesson.written) === JSON.stringify(written));
    const name = same?.name ?? newId('lesson');
    this.change(name, written);
    return name;
  }

  begin(title: string): string {
    return this.add({ [FORMAT]: VERSION, title, steps: [] });
  }

  /** To the lesson that was last changed, or else to a new one with that title. Gives its name. */
  async addStep(step: WrittenStep, title: string): Promise<string> {
    await this.load();
    const name = this.lessons.value[0]?.name ?? this.begin(title);
    const { written } = this.find(name) as KeptLesson;
    this.change(name, { ...written, steps: [...written.steps, step] });
    // This waits for the store, so that once the step is on show a reload finds it.
    await this.load();
    return name;
  }

  change(name: string, written: WrittenLesson): void {
    const { store, shelf, notices, unsettled } = this.services;
    const { place = { id: name }, attached: before = [] } = this.find(name) ?? {};
    const { attached: now, pieces } = shelf.listed(namesInLesson(written));
    const attached = [...new Map([...before, ...now].map((listing) => [linkHashOf(listing), listing])).values()];
    const savedAt = Math.max(Date.now(), (this.lessons.value[0]?.savedAt ?? 0) + 1);
    this.kept.value = [...this.without(name), { name, written, attached, savedAt, place }];
    store.askToPersist();
    unsettled.track(store.keep('lesson', place, { written, attached, savedAt }, pieces)).then(
      () => this.follow(place),
      () => notices.show({ code: 'lesson-not-kept' }),
    );
  }

  remove({ name, place }: KeptLesson): void {
    const { store, notices, unsettled } = this.services;
    this.kept.value = this.without(name);
    const removal = unsettled.track(store.remove('lesson', place.id));
    removal.catch(notices.report);
    const undo = async (): Promise<void> => {
      const putBack = await removal;
      await putBack().catch(() => notices.show({ code: 'lesson-not-kept' }));
      await this.load();
    };
    notices.show({ code: 'removed', undo });
  }

  private without(name: string): KeptLesson[] {
    return this.kept.value.filter((lesson) => lesson.name !== name);
  }

  private follow(place: Place): void {
    const moved = this.kept.value.find((lesson) => lesson.place === place && lesson.name !== place.id);
    if (!moved) return;
    batch(() => {
      this.kept.value = [...this.without(moved.name), { ...moved, name: place.id }];
      this.onMove(moved.name, place.id);
    });
    void this.load();
  }
}
