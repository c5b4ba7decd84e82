// The lessons that the user has written or opened, which this browser keeps. Only the user removes one.
import { computed, signal } from '@preact/signals';
import { ignore } from '../../engine/lifetime.ts';
import { newId, type Storage } from '../keeping/run-store.ts';
import type { Services } from '../services.ts';
import { FORMAT, VERSION, type WrittenLesson, type WrittenStep } from './lesson.ts';

const KEY = 'lesson:';
/** The start of a kept lesson's name in a route. */
export const OWN = 'own-';

export interface KeptLesson {
  name: string;
  savedAt: number;
  written: WrittenLesson;
}

export class Library {
  /** The last to be changed comes first. It is the one that new steps are added to. */
  readonly lessons = computed(() => this.kept.value.toSorted((a, b) => b.savedAt - a.savedAt));
  readonly isLoaded = signal(false);
  private readonly kept = signal<KeptLesson[]>([]);
  /** When each was last read from storage or written to it, to tell whether another tab has changed it since. */
  private readonly lastSeen = new Map<string, number>();
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly storage: Storage,
    private readonly services: Pick<Services, 'notices' | 'unsettled'>,
  ) {}

  /** Takes in whatever other tabs have written. */
  load(): Promise<void> {
    return this.inTurn(async () => {
      const keys = (await this.storage.keys()).filter((key) => key.startsWith(KEY));
      for (const stored of (await this.storage.read(keys)) as KeptLesson[]) {
        if (stored.savedAt <= (this.find(stored.name)?.savedAt ?? 0)) continue;
        this.show(stored);
        this.lastSeen.set(stored.name, stored.savedAt);
      }
    })
      .catch(ignore)
      .finally(() => (this.isLoaded.value = true));
  }

  find(name: string): KeptLesson | undefined {
    return this.kept.value.find((lesson) => lesson.name === name);
  }

  /** Gives its name. A lesson that is here already is not added twice. */
  add(written: WrittenLesson): string {
    const same = this.kept.value.find((lesson) => JSON.stringify(lesson.written) === JSON.stringify(written));
    const name = same?.name ?? newName();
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
    return name;
  }

  change(name: string, written: WrittenLesson): void {
    const lesson = { name, written, savedAt: Math.max(Date.now(), (this.lessons.value[0]?.savedAt ?? 0) + 1) };
    this.show(lesson);
    this.inTurn(async () => {
      const [stored] = (await this.storage.read([KEY + name])) as (KeptLesson | undefined)[];
      // What another tab has made of it meanwhile stays, as a lesson of its own.
      const theirs = stored && stored.savedAt !== this.lastSeen.get(name) ? [{ ...stored, name: newName() }] : [];
      await this.storage.write([lesson, ...theirs].map((each) => [KEY + each.name, each]));
      for (const each of [lesson, ...theirs]) this.lastSeen.set(each.name, each.savedAt);
      for (const each of theirs) this.show(each);
    }).catch(() => this.services.notices.show({ code: 'lesson-not-kept' }));
  }

  remove({ name, written }: KeptLesson): void {
    this.kept.value = this.kept.value.filter((lesson) => lesson.name !== name);
    this.inTurn(() => this.storage.write([[KEY + name, undefined]])).catch(ignore);
    this.services.notices.show({ code: 'removed', undo: () => this.change(name, written) });
  }

  private show(lesson: KeptLesson): void {
    this.kept.value = [...this.kept.value.filter(({ name }) => name !== lesson.name), lesson];
  }

  /** Each of these reads and then writes, so they must not overlap. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.services.unsettled.track(this.lastWrite.then(work));
    this.lastWrite = turn.catch(ignore);
    return turn;
  }
}

const newName = (): string => newId().replace('rbm-lab-', OWN);
