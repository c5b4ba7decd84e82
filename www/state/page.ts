// Everything that one page knows. `app/` makes it and ties it to the browser; a test makes its own.
import { batch, effect, signal } from '@preact/signals';
import { engineVersion } from '#engine';
import { readingsIn } from '../engine/import/foreign-model.ts';
import type { OwnFile } from '../engine/import/own-file.ts';
import { pixelsOf } from '../engine/layout.ts';
import { problemError } from '../engine/problems.ts';
import { readAnyModel } from '../engine/saved-file.ts';
import { Race } from './compare/race.ts';
import { Focus } from './focus.ts';
import type { RunRecord } from './keeping/record.ts';
import { RunStore, unlessEmbedded, type Storage } from './keeping/run-store.ts';
import { withLength, writeHash, writeQuery, type Address, type Route } from '../engine/link/address.ts';
import { PAGE_PARAMS, PAGE_SCOPE, scopeOf, type Params } from '../engine/link/scope.ts';
import type { WrittenLesson } from './lessons/lesson.ts';
import { Library } from './lessons/library.ts';
import { pack } from './lessons/packing.ts';
import { MOST_BYTES, parseJson, readLesson } from './lessons/reading.ts';
import { slipError } from './lessons/slips.ts';
import { choice, toggle } from './link/params.ts';
import { Notices } from './notices.ts';
import { Pending } from './pending.ts';
import { Recovery } from './recovery.ts';
import { Scheduler } from './scheduler.ts';
import type { Offers } from './screen-offer.ts';
import type { Services } from './services.ts';
import { Session } from './session.ts';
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

/** Whatever the user's own data is wanted for. */
export interface DataTarget {
  current?: string;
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
  readonly store: RunStore;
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
    const own = unlessEmbedded(storage, () => this.focus.only.peek() !== undefined);
    this.store = new RunStore(own, this.notices);
    this.library = new Library(own, this);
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
    const route = lesson ? { screen, detail: SHARED } : { screen, detail };
    const params = lesson
      ? { ...this.workspace.link.paramsOf(PAGE_SCOPE), lesson }
      : this.paramsFor(route, this.replayParams(replays), only);
    return writeHash(route, withLength(params));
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
    if (file.size > MOST_BYTES) throw slipError({ kind: 'too-large', most: MOST_BYTES });
    const written = parseJson(await file.text());
    readLesson(written, this.offers);
    await this.library.load();
    this.notices.forgetFailures();
    this.openLesson(this.library.add(written as WrittenLesson));
  }

  /** Brings a kept run, or a kept race, back to its screen. */
  async resume(record: RunRecord): Promise<void> {
    const screen = record.screen ?? 'train';
    const owner = screen === 'compare' ? this.workspace.get(Race) : this.workspace.get(Session);
    if (await owner.resume(record)) this.show(screen);
  }

  /** Makes a model file or a run file the Train screen's run. If it is bad, this rejects and the present run stays. */
  async openFile(file: File, reading?: number): Promise<void> {
    const layout = this.workspace.existing(Session)?.run.value?.data.summary;
    const columns = (): number | undefined => layout && pixelsOf(layout);
    try {
      const saved = await this.unsettled.track(readAnyModel(file, { reading, columns }));
      if (await this.workspace.get(Session).openFile(saved, file.name)) this.show('train');
    } catch (error) {
      if (readingsIn(error).length === 0) throw error;
      this.notices.show({ code: 'which-reading', file, readings: readingsIn(error) });
    }
  }

  /** Dropped data goes to the screen on show, or else to the Train screen. */
  offerData(files: Promise<OwnFile[]>): void {
    if (!this.dropTarget) this.goTo('train');
    const use = (data: string): Promise<void> => this.workspace.get(Session).apply({ data, digits: 'all' });
    this.dataRequest.value = { target: this.dropTarget ?? { use }, files };
  }

  private show(screen: string): void {
    if (scopeOf(this.route.value.screen) !== screen) this.goTo(screen);
  }

  /** Without `at`, a link replays as far as its last change. */
  private replayParams(replays: boolean): Params {
    const run = scopeOf(this.route.value.screen) === 'train' ? this.workspace.existing(Session)?.run.peek() : undefined;
    const at = replays ? (run?.position.peek() ?? 0) : 0;
    return at > 0 || run?.plan.peek().changes.length ? { engine: String(engineVersion()), at: String(at) } : {};
  }

  private paramsFor({ screen }: Route, extra?: Params, only = this.focus.only.value): Params {
    const { link } = this.workspace;
    const [ofScreen, ofPage] = [link.paramsOf(scopeOf(screen)), link.paramsOf(PAGE_SCOPE)];
    const show = [...(only ?? []), ofScreen.show].filter(Boolean).join();
    return { ...ofScreen, ...extra, ...ofPage, ...(show && { show }) };
  }
}
