// Everything that one page knows. `app/` makes it and ties it to the browser; a test makes its own.
import { batch, effect, signal } from '@preact/signals';
import { readingsIn } from '../engine/import/foreign-model.ts';
import type { OwnFile } from '../engine/import/own-file.ts';
import { pixelsOf } from '../engine/layout.ts';
import { readAnyModel } from '../engine/saved-file.ts';
import { Race } from './compare/race.ts';
import { Focus } from './focus.ts';
import type { RunRecord } from './keeping/record.ts';
import { RunStore, type Storage } from './keeping/run-store.ts';
import { withLength, writeHash, type Address, type Route } from './link/address.ts';
import { PAGE_SCOPE, scopeOf, type Params } from './link/link.ts';
import { choice, toggle } from './link/params.ts';
import { Notices } from './notices.ts';
import { Pending } from './pending.ts';
import { Recovery } from './recovery.ts';
import { Scheduler } from './scheduler.ts';
import type { Services } from './services.ts';
import { Session } from './session.ts';
import { Workspace } from './workspace.ts';

export const DISPLAY_PARAMS = {
  scope: PAGE_SCOPE,
  params: { lang: choice(['en', 'zh-CN']), theme: choice(['auto', 'light', 'dark']), present: toggle() },
};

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
  readonly workspace: Workspace;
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
    this.store = new RunStore(storage, this.notices);
    this.workspace = new Workspace(this, lifetime);
    this.focus = new Focus(this.workspace.link);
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
    const part = (ofPage: boolean): Params =>
      Object.fromEntries(
        Object.entries(params).filter(
          ([name]) => (name === 'hide' || Object.hasOwn(DISPLAY_PARAMS.params, name)) === ofPage,
        ),
      );
    this.openedLink.abort();
    this.openedLink = new AbortController();
    this.notices.forgetFailures();
    if (isCut) this.notices.show({ code: 'link-cut' }, this.openedLink.signal);
    batch(() => {
      // The display's choices have controls, and stay. Only a link can take `hide` away again.
      this.workspace.link.set(PAGE_SCOPE, { hide: undefined, ...part(true) });
      this.route.value = route;
      this.workspace.link.open(scopeOf(route.screen), part(false));
    });
  }

  /** The part of a link from the # on. */
  hashFor(route: Route): string {
    return writeHash(route, this.paramsFor(route));
  }

  /** The same for the present screen, to be sent to others. `extra` adds to the screen's parameters. */
  hashToShare(extra: Params): string {
    return writeHash(this.route.value, withLength(this.paramsFor(this.route.value, extra)));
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

  private paramsFor({ screen }: Route, extra?: Params): Params {
    const { link } = this.workspace;
    return { ...link.paramsOf(scopeOf(screen)), ...extra, ...link.paramsOf(PAGE_SCOPE) };
  }
}
