// Everything that one page knows. `app/` makes it and ties it to the browser; a test makes its own.
import { batch, effect, signal } from '@preact/signals';
import { engineVersion } from '#engine';
import { readingsIn } from '../engine/import/foreign-model.ts';
import type { OwnFile } from '../engine/import/own-file.ts';
import { pixelsOf } from '../engine/layout.ts';
import { withLifetime } from '../engine/lifetime.ts';
import { filesOfOwnData, keepOwnData, loadOwnData, titleOf } from '../engine/own-data.ts';
import { planToParams } from '../engine/link/plan-params.ts';
import { problemError } from '../engine/problems.ts';
import { readAnyModel, type SavedFile } from '../engine/saved-file.ts';
import { chooseData } from './choose-data.ts';
import { Race } from './compare/race.ts';
import { Focus } from './focus.ts';
import { backUp, restore } from './keeping/backup.ts';
import { hasRows } from './keeping/carried-data.ts';
import type { Download } from './keeping/exports.ts';
import { KeptRuns } from './keeping/kept-runs.ts';
import type { RunRecord } from './keeping/records.ts';
import { memoryStorage, type Storage } from './keeping/storage.ts';
import { Store } from './keeping/store.ts';
import { withLength, writeHash, writeQuery, type Address, type Route } from '../engine/link/address.ts';
import { PAGE_PARAMS, PAGE_SCOPE, scopeOf, type Params } from '../engine/link/scope.ts';
import type { WrittenLesson } from './lessons/lesson.ts';
import { Library } from './lessons/library.ts';
import { pack } from './lessons/packing.ts';
import { readLessonFile } from './lessons/reading.ts';
import { choice, toggle } from './link/params.ts';
import { Notices, type Notice } from './notices.ts';
import { Pending } from './pending.ts';
import { Recovery } from './recovery.ts';
import { Scheduler } from './scheduler.ts';
import type { Offers } from './screen-offer.ts';
import type { Services } from './services.ts';
import { builtInSetOf, Session } from './session.ts';
import { Workspace } from './workspace.ts';

export const DISPLAY_PARAMS = {
  scope: PAGE_SCOPE,
  params: { lang: choice(['en', 'zh-CN']), theme: choice(['auto', 'light', 'dark']), present: toggle() },
};

/** The routes of a lesson that travels in its link, and of one that is baked into the offline file. */
export const SHARED = 'shared';
export const HANDOUT = 'handout';
/** On the Try it screen, `show` also takes these, which say how chains are drawn. */
const CHAIN_LOOKS = ['probabilities', 'samples'];

/** A model that is waiting for its data. */
export interface ModelInWant {
  name: string;
  /** A set of the same width, which the user may choose in its place. */
  builtIn: string | undefined;
}

/** Whatever the user's own data is wanted for. */
export interface DataTarget {
  current?: string;
  /** How the files must be read. */
  conversion?: string | undefined;
  model?: ModelInWant;
  /** Rejects if the set cannot be used. */
  use: (name: string) => Promise<void>;
}

export interface DataRequest {
  target: DataTarget;
  files?: Promise<OwnFile[]>;
}

export class Page implements Services {
  readonly recovery = new Recovery();
  readonly notices = new Notices(this.recovery);
  readonly unsettled = new Pending();
  readonly runs: Services['runs'] = new Set();
  readonly scheduler: Scheduler;
  readonly store: Store;
  readonly keptRuns: KeptRuns;
  readonly library: Library;
  readonly workspace: Workspace;
  /** What each screen offers to lessons and links. */
  offers: Offers = {};
  handout: WrittenLesson | undefined;
  /** The workspace of the lesson's step that is on show. */
  readonly lessonWorkspace = signal<Workspace>();
  readonly focus: Focus;
  readonly route = signal<Route>({ screen: 'watch', detail: '' });
  /** Opens the dialog for own data. */
  readonly dataRequest = signal<DataRequest>();
  /** The screen that takes dropped data. */
  dropTarget: DataTarget | undefined;
  private openedLink = new AbortController();

  constructor(storage: Storage, cores: number, lifetime = new AbortController().signal) {
    this.scheduler = new Scheduler(cores, () => [...this.runs].filter((run) => run.isFlatOut).length);
    this.workspace = new Workspace(this, lifetime);
    this.focus = new Focus(this.workspace.link);
    // A panel in someone else's page neither reads nor writes what its reader has kept.
    const ofPanel = memoryStorage();
    this.store = new Store(() => (storage.isFramed && this.focus.only.peek() ? ofPanel : storage), this.notices);
    this.keptRuns = new KeptRuns(this.store, this.notices);
    this.library = new Library(this, (from, to) => this.route.value.detail === from && this.goTo('lessons', to));
    this.notices.reportWhile(() => {
      const offer = this.offers[this.route.value.screen];
      const name = offer && this.focus.only.value?.find((part) => ![...offer.parts, ...offer.actions].includes(part));
      return name ? problemError({ code: 'no-such-part', name }) : undefined;
    }, lifetime);
    this.route.subscribe(() => (this.dataRequest.value = undefined));
    effect(() => {
      void [this.route.value, this.focus.spotlight.value];
      this.focus.enlarged.value = undefined;
    });
  }

  get shownWorkspace(): Workspace {
    return this.lessonWorkspace.value ?? this.workspace;
  }

  goTo(screen: string, detail = ''): void {
    this.route.value = { screen, detail };
  }

  open({ route, params, isCut }: Address): void {
    const { show = '', ...others } = params;
    const part = (ofPage: boolean): Params => {
      const isLook = (name: string): boolean => route.screen === 'play' && CHAIN_LOOKS.includes(name);
      const shown = show
        .split(',')
        .filter((name) => name && isLook(name) !== ofPage)
        .join();
      const entries = Object.entries(others).filter(([name]) => PAGE_PARAMS.includes(name) === ofPage);
      return { ...Object.fromEntries(entries), ...(shown && { show: shown }) };
    };
    this.openedLink.abort();
    this.openedLink = new AbortController();
    this.notices.forgetFailures();
    if (isCut) this.notices.show({ code: 'link-cut' }, this.openedLink.signal);
    batch(() => {
      // The display's choices have controls, and stay. Only a link can take `hide` and `show` away again.
      this.workspace.link.set(PAGE_SCOPE, { hide: undefined, show: undefined, ...part(true) });
      this.route.value = route;
      this.workspace.link.open(scopeOf(route.screen), part(false));
    });
  }

  /**
   * Follows Back or Forward to an address that this page wrote. Its parameters must not restart a run, so they count only
   * where they say which lesson and which step.
   */
  revisit({ route, params: { lesson, step, seed, edit } }: Address): void {
    batch(() => {
      this.route.value = route;
      if (route.screen === 'lessons') this.workspace.link.set('lessons', { lesson, step, seed, edit });
    });
  }

  /** The part of a link from the # on. */
  hashFor(route: Route): string {
    return writeHash(route, this.paramsFor(route));
  }

  /**
   * The same for the present screen, to be sent to others: with `replays`, up to its run's present update. A lesson of the
   * user's own goes in the link. Nothing, if it is too long for that.
   */
  hashToShare(replays: boolean, only?: string[]): string | undefined {
    const { screen, detail } = this.route.value;
    const written = screen === 'lessons' && (detail === HANDOUT ? this.handout : this.library.find(detail)?.written);
    const lesson = written && pack(written);
    if (written && !lesson) return undefined;
    if (!lesson)
      return writeHash(
        { screen, detail },
        withLength(this.paramsFor({ screen, detail }, this.replayParams(replays), only)),
      );
    const { edit, step, ...others } = this.paramsFor({ screen, detail }, { lesson }, only);
    // In the editor, `step` only says where the cursor began. Readers then start at the beginning.
    const params = step && edit !== 'true' ? { step, ...others } : others;
    return writeHash({ screen, detail: SHARED }, withLength(params));
  }

  openLesson(name: string, step = 1, edit = false): void {
    batch(() => {
      this.goTo('lessons', name);
      this.workspace.link.set('lessons', {
        step: step > 1 ? String(step) : undefined,
        edit: edit ? 'true' : undefined,
        ...(name !== SHARED && { lesson: undefined }),
      });
    });
  }

  /** The present screen, as it is now, becomes the next step of the lesson that was last edited. */
  async addStep(titleOfNewLesson: string): Promise<void> {
    const { screen } = this.route.value;
    const params = { ...this.workspace.link.paramsOf(scopeOf(screen)), ...this.replayParams(true) };
    const panel = this.focus.enlarged.value;
    const step = { screen, link: writeQuery(params), ...(panel && { show: [panel, 'play'] }) };
    const name = await this.library.addStep(step, titleOfNewLesson);
    this.openLesson(name, this.library.find(name)?.written.steps.length, true);
  }

  /** Keeps the lesson of a file, and opens it. If it has a slip, this rejects and nothing changes. */
  async openLessonFile(file: File): Promise<void> {
    const written = await readLessonFile(file, this.offers);
    await this.library.load();
    this.notices.forgetFailures();
    this.openLesson(this.library.add(written));
  }

  /** Brings a kept run, or a kept race, back to its screen. */
  async resume(record: RunRecord): Promise<void> {
    const [{ screen }, asking] = [record, this.notices.find('needs-data')];
    if (asking) this.notices.dismiss(asking);
    const owner = screen === 'compare' ? this.workspace.get(Race) : this.workspace.get(Session);
    if (await owner.resume(record)) this.show(screen);
  }

  /** Makes a model file or a run file the Train screen's run. If it is bad, this rejects and the present run stays. */
  async openFile(file: File, reading?: number): Promise<void> {
    const run = this.workspace.existing(Session)?.run.value;
    const hint = run && { columns: pixelsOf(run.data.summary), conversion: run.ownData?.conversion };
    try {
      const saved = await this.unsettled.track(readAnyModel(file, { reading, dataHint: () => hint }));
      if (await this.resumesWithDataOf(saved)) return;
      if (this.workspace.get(Session).lacksDataOf(saved)) return this.askForDataOf(saved, file.name);
      if (await this.workspace.get(Session).openFile(saved, file.name)) this.show('train');
    } catch (error) {
      if (readingsIn(error).length === 0) throw error;
      this.notices.show({ code: 'which-reading', file, readings: readingsIn(error) });
    }
  }

  /** Everything that the store keeps, in one file. */
  backUp(): Promise<Download> {
    return this.showWhile('backing-up', async () => {
      const { file, lacking } = await backUp(this.store);
      if (lacking > 0) this.notices.show({ code: 'backup-lacks-data', runs: lacking });
      return file;
    });
  }

  /** If the file is bad, this rejects and nothing changes. */
  restore(file: File): Promise<void> {
    return this.showWhile('restoring', async () => {
      this.notices.show({ code: 'restored', ...(await restore(file, this.store)) });
      await this.library.load();
      const asking = this.notices.find('needs-data');
      if (asking) await this.resume(asking.record);
    });
  }

  /** The way to give a kept run the data that it lacks. No other rows may stand in for those that it learnt from. */
  targetFor({ record, run: { set, settings } }: Notice & { code: 'needs-data' }): DataTarget {
    const use = async (name: string): Promise<void> => {
      if (!set || !(await hasRows(await loadOwnData(name), set)))
        throw problemError({ code: 'other-data', name: titleOf(settings.data) });
      await this.resume(record);
    };
    return { use, conversion: set?.conversion as string | undefined };
  }

  /** Dropped data goes to a kept run or a model that has asked for it, to the screen on show, or else to the Train screen. */
  offerData(files: Promise<OwnFile[]>): void {
    const asking = this.notices.find('needs-data');
    if (asking) return void (this.dataRequest.value = { target: this.targetFor(asking), files });
    const { target } = this.dataRequest.value ?? {};
    if (target?.model) return void (this.dataRequest.value = { target, files });
    if (!this.dropTarget) this.goTo('train');
    const use = (data: string): Promise<void> => chooseData(data, this.workspace.get(Session).apply, this.notices);
    this.dataRequest.value = { target: this.dropTarget ?? { use }, files };
  }

  /** If the present rows are as wide as the model's and came from files, the dialog starts with those. */
  private askForDataOf(saved: SavedFile, name: string): void {
    const session = this.workspace.get(Session);
    const use = async (data: string): Promise<void> => {
      if (await session.openFile(saved, name, data)) this.show('train');
    };
    const run = session.run.value;
    const files = run && pixelsOf(run.data.summary) === saved.visible ? filesOfOwnData(run.dataName) : undefined;
    const target = { use, conversion: saved.conversion, model: { name, builtIn: builtInSetOf(saved.visible) } };
    this.dataRequest.value = { target, files: files && Promise.resolve(files) };
  }

  /** A run file may be the only place where the user still has the data that a kept run has asked for. */
  private async resumesWithDataOf({ sources }: SavedFile): Promise<boolean> {
    const asking = this.notices.find('needs-data');
    if (!sources || !asking?.run.set || !(await hasRows(sources, asking.run.set))) return false;
    keepOwnData(titleOf(asking.run.settings.data), { sources });
    this.dataRequest.value = undefined;
    await this.resume(asking.record);
    return true;
  }

  private showWhile<T>(code: 'backing-up' | 'restoring', work: () => Promise<T>): Promise<T> {
    this.notices.forgetFailures();
    return withLifetime((working) => {
      this.notices.show({ code }, working);
      return this.unsettled.track(work());
    });
  }

  private show(screen: string): void {
    if (scopeOf(this.route.value.screen) !== screen) this.goTo(screen);
  }

  /** Without `at`, a link replays as far as its last change. */
  private replayParams(replays: boolean): Params {
    const run = scopeOf(this.route.value.screen) === 'train' ? this.workspace.existing(Session)?.run.peek() : undefined;
    const at = replays ? (run?.position.peek() ?? 0) : 0;
    const { changes } = run ? planToParams(run.plan.peek()) : {};
    return at > 0 || changes ? { ...(changes && { changes }), engine: String(engineVersion()), at: String(at) } : {};
  }

  private paramsFor({ screen }: Route, extra?: Params, only = this.focus.only.value): Params {
    const { link } = this.workspace;
    const [ofScreen, ofPage] = [link.paramsOf(scopeOf(screen)), link.paramsOf(PAGE_SCOPE)];
    const show = [...(only ?? []), ofScreen.show].filter(Boolean).join();
    return { ...ofScreen, ...extra, ...ofPage, ...(show && { show }) };
  }
}
