// Where the files go that the user opens or drops: to a setup that lacks them, or else to a screen.
import { signal } from '@preact/signals';
import { resolveSettings } from '#engine';
import { isBuiltIn } from '../engine/datasets.ts';
import { areAlike, parseConversion } from '../engine/import/conversion.ts';
import { readingsIn } from '../engine/import/foreign-model.ts';
import type { OwnFile } from '../engine/import/own-file.ts';
import type { ReadingHints } from '../engine/import/reading-hints.ts';
import { lifetimeWithin, withLifetime } from '../engine/lifetime.ts';
import { pixelsOf } from '../engine/layout.ts';
import { answersTo, isOwnData, titleOf } from '../engine/link/attachment-names.ts';
import { scopeOf } from '../engine/link/scope.ts';
import { problemError } from '../engine/problems.ts';
import { readAnyModel, type SavedFile } from '../engine/saved-file.ts';
import { chooseData } from './choose-data.ts';
import { inOrder, mayBeModel, readModels, sortOut } from './compare/opened-models.ts';
import { Race } from './compare/race.ts';
import { restore } from './keeping/backup.ts';
import { readLessonFile } from './lessons/lesson-file.ts';
import type { Page } from './page.ts';
import type { Checkpoint } from './run/checkpoints.ts';
import type { Run } from './run/run.ts';
import { Session } from './session.ts';
import { until } from './waiting.ts';

const MNIST_PIXELS = 28 * 28;

/** Whatever the user's own data is wanted for. */
export interface DataTarget {
  current?: string;
  /** What to call the set, if not by its files. */
  title?: string;
  /** How the files must be read. */
  conversion?: string | undefined;
  /** The model that they are read for. The user may choose a `builtIn` set instead, or have them read for `other`. */
  model?: { name: string; builtIn?: string | undefined; other?: DataTarget };
  /** Rejects if the set cannot be used. */
  use: (name: string) => Promise<void>;
}

export interface DataRequest {
  target: DataTarget;
  files?: Promise<OwnFile[]> | undefined;
}

export class Opener {
  /** Opens the dialog for own data. */
  readonly dataRequest = signal<DataRequest>();
  /** The screen that takes dropped data. */
  dropTarget: DataTarget | undefined;

  constructor(private readonly page: Page) {
    page.route.subscribe(() => (this.dataRequest.value = undefined));
  }

  /** The attachments of the setup on show, while it waits for any of them. */
  private get awaited(): string[] {
    const { lessonWorkspace, workspace, route } = this.page;
    return lessonWorkspace.value?.awaitedOn() ?? workspace.awaitedOn(route.value.screen);
  }

  get lacking(): string[] {
    return this.page.shelf.lacking(this.awaited);
  }

  /** Keeps the lesson of a file, and opens it. If it has a slip, this rejects and nothing changes. */
  async openLesson(file: Blob): Promise<void> {
    const { library, notices, offers, shelf } = this.page;
    const written = await readLessonFile(file, offers, shelf);
    await library.load();
    const name = library.add(written);
    // This waits for the store, so that once the lesson is on show a reload finds it.
    await library.load();
    notices.forgetFailures();
    this.page.openLesson(name);
  }

  /** If the backup is bad, this rejects and nothing changes. */
  restore(file: File): Promise<void> {
    const { library, notices, shelf, store, unsettled } = this.page;
    const work = async (): Promise<void> => {
      notices.show({ code: 'restored', ...(await restore(file, store)) });
      await Promise.all([library.load(), shelf.gather(this.awaited)]);
    };
    return notices.showDuring({ code: 'restoring' }, unsettled.track(work()));
  }

  /** Makes a model file or a run file the Train screen's run. If it is bad, this rejects and the present run stays. */
  openModel(file: File, reading?: number): Promise<void> {
    const { workspace } = this.page;
    const open = async (): Promise<void> => {
      const saved = await readAnyModel(file, hintsFrom(workspace.existing(Session)?.run.value, reading));
      if (await this.supplies(saved, file.name)) return;
      const start = (data?: string): Promise<void> => this.start(saved, file.name, data);
      await (saved.run ? start() : this.withDataFor(saved, file.name, workspace.get(Session).run.value, start));
    };
    return this.attempt(open, file.name, (chosen) => this.openModel(file, chosen));
  }

  /** Puts model files, or one run's checkpoints, on the Compare screen. If any is bad, this rejects and nothing changes. */
  compare(given: OwnFile[], workspace = this.page.workspace, reading?: number): Promise<void> {
    const { notices, shelf } = this.page;
    const race = workspace.get(Race);
    const open = async (working: AbortSignal): Promise<void> => {
      const [{ files, areCheckpoints, leftOut }, share, cancel] = [sortOut(given), signal(0), lifetimeWithin(working)];
      if (areCheckpoints) notices.show({ code: 'working', share, cancel: () => cancel.abort() }, cancel.signal);
      await until(() => !race.slot.loading.value, cancel.signal);
      const [run] = race.slot.runs.value;
      const models = await readModels(files, hintsFrom(run, reading), (done) => {
        cancel.signal.throwIfAborted();
        share.value = done;
      });
      const ordered = areCheckpoints ? inOrder(models) : models;
      const [names, lacking] = [[] as string[], this.lacking.length];
      for (const { title, file } of ordered) names.push(await shelf.addModel(title, file));
      // They are what a link or a kept race was waiting for.
      if (this.lacking.length < lacking) return;
      const { file, title } = ordered.at(-1) as Checkpoint;
      await this.withDataFor(file, title, run, async (data = dataFitting(run, file.visible)) => {
        await race.add(areCheckpoints ? [names] : names.map((name) => [name]), data);
        if (leftOut.length > 0) race.slot.notify({ code: 'checkpoints-left-out', names: leftOut });
      });
    };
    const name = given.find(mayBeModel)?.name ?? '';
    return this.attempt(
      () => withLifetime(open),
      name,
      (chosen) => this.compare(given, workspace, chosen),
    );
  }

  /** Dropped data goes to a setup or a model that has asked for it, to the screen on show, or else to the Train screen. */
  offerData(files: Promise<OwnFile[]>): void {
    const { notices, workspace } = this.page;
    const { target } = this.dataRequest.value ?? {};
    const asking = this.targetForLacking() ?? (target?.model && target);
    if (asking) return void (this.dataRequest.value = { target: asking, files });
    if (!this.dropTarget) this.page.show('train');
    const use = (data: string): Promise<void> => chooseData(data, workspace.get(Session).apply, notices);
    this.askForData(this.dropTarget ?? { use }, files);
  }

  /** While an opened model is on show, files are read as its own data was. */
  askForData(target: DataTarget, files?: Promise<OwnFile[]>): void {
    const { lessonWorkspace, route, shelf, workspace } = this.page;
    const shown = lessonWorkspace.value ?? (scopeOf(route.value.screen) === 'train' ? workspace : undefined);
    const name = shown?.existing(Session)?.run.value?.plan.value.named?.from ?? '';
    const conversion = shelf.find(name)?.model?.conversion;
    const forModel = { ...target, conversion, model: { name: titleOf(name), other: target } };
    this.dataRequest.value = { target: parseConversion(conversion) ? forModel : target, files };
  }

  /** The way to give the setup on show a set that it lacks. No other rows may stand in for it. */
  private targetForLacking(): DataTarget | undefined {
    const sets = this.lacking.filter(isOwnData);
    const [first] = sets;
    if (!first) return undefined;
    const use = (name: string): Promise<void> =>
      sets.some((asked) => answersTo(name, asked))
        ? Promise.resolve()
        : Promise.reject(problemError({ code: 'other-data', name: sets.map(titleOf).join(', ') }));
    const conversions = [first, ...this.awaited].map((name) => this.page.shelf.conversionOf(name));
    return { use, title: sets.length === 1 ? titleOf(first) : undefined, conversion: conversions.find(Boolean) };
  }

  /** Whether the file is, or holds, something that the setup on show lacks. No other model may stand in for its own. */
  private async supplies(saved: SavedFile, title: string): Promise<boolean> {
    const [{ shelf }, { lacking }] = [this.page, this];
    const models = lacking.filter((name) => !isOwnData(name));
    const { run, sources } = saved;
    if (models.length > 0) await shelf.addModel(title, saved);
    if (run && sources && lacking.some(isOwnData)) await shelf.addSet(titleOf(run.settings.data), { sources });
    if (shelf.lacking(lacking).length < lacking.length) {
      this.dataRequest.value = undefined;
      this.page.notices.forgetFailures();
      return true;
    }
    if (run || models.length === 0) return false;
    throw problemError({ code: 'other-model', given: title, name: models.map(titleOf).join(', ') });
  }

  /** Where another program's model can be read in several ways, this asks, and `again` takes the answer. */
  private async attempt(
    open: () => Promise<void>,
    name: string,
    again: (reading: number) => Promise<void>,
  ): Promise<void> {
    const { notices, shelf, unsettled } = this.page;
    await unsettled.track(shelf.tentatively(open)).catch((error: unknown) => {
      if (readingsIn(error).length === 0) throw error;
      notices.show({ code: 'which-reading', name, readings: readingsIn(error), open: again });
    });
  }

  /** A model that has learnt from the user's own data needs rows that were read in the same way, so this may ask for them. */
  private async withDataFor(
    { conversion, visible }: SavedFile,
    name: string,
    present: Run | undefined,
    use: (data?: string) => Promise<void>,
  ): Promise<void> {
    const fits = present && pixelsOf(present.data.summary) === visible;
    if (conversion === undefined || (fits && present.ownData && areAlike(present.ownData.conversion, conversion)))
      return use();
    // If the present rows are as wide as the model's and came from files, the dialog starts with those.
    const files = fits ? this.page.shelf.find(present.dataName)?.set?.files : undefined;
    const target = { use, conversion, model: { name, builtIn: builtInSetOf(visible) } };
    this.dataRequest.value = { target, files: files && Promise.resolve(files) };
  }

  /** `data` names the set for a model. Without it, one that fits is found. */
  private async start(from: SavedFile, name: string, data?: string): Promise<void> {
    const session = this.page.workspace.get(Session);
    const { visible, hidden, run, sources } = from;
    const present = session.run.value;
    const chosen = run?.settings.data ?? data ?? dataFitting(present, visible);
    const usual = !data && chosen === present?.dataName ? present.settings.value : resolveSettings({ data: chosen });
    const settings = run?.settings ?? { ...usual, recognition: 0 };
    if (!(await session.start({ settings, from, sources: run && sources, named: { from: name } }))) return;
    if (!run) session.slot.notify({ code: 'opened-model', name, visible, hidden, data: settings.data });
    if (this.page.route.value.screen === 'z') this.page.workspace.link.set('z', { model: 'train' });
    else this.page.show('train');
  }
}

function hintsFrom(run: Run | undefined, reading: number | undefined): ReadingHints {
  const hint = run && { columns: pixelsOf(run.data.summary), conversion: run.ownData?.conversion };
  return { reading, dataHint: () => hint };
}

/** A model file does not name its data. The present set is used if it fits, and otherwise a built-in one that does. */
function dataFitting(present: Run | undefined, visible: number): string {
  const data = present && pixelsOf(present.data.summary) === visible ? present.dataName : builtInSetOf(visible);
  if (!data) throw problemError({ code: 'no-data-fits', visible });
  return data;
}

/** The built-in set whose rows have that length. */
export function builtInSetOf(visible: number): string | undefined {
  if (visible === MNIST_PIXELS) return 'mnist';
  return [`bars-and-stripes-${Math.sqrt(visible)}`, `shifter-${(visible - 3) / 2}`].find(isBuiltIn);
}
