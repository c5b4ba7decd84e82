// Everything that one page knows. `app/` makes it and ties it to the browser; a test makes its own.
import { batch, effect, signal } from '@preact/signals';
import { withLength, writeHash, writeQuery, type Address, type Route } from '../engine/link/address.ts';
import { namesIn } from '../engine/link/attachment-names.ts';
import { PAGE_PARAMS, PAGE_SCOPE, scopeOf, type Params } from '../engine/link/scope.ts';
import { problemError } from '../engine/problems.ts';
import { Race } from './compare/race.ts';
import { Sweep } from './compare/sweep.ts';
import { Focus } from './focus.ts';
import { KeptRuns } from './keeping/kept-runs.ts';
import type { RunRecord, SweepRecord } from './keeping/records.ts';
import { memoryStorage, type Storage } from './keeping/storage.ts';
import { Store } from './keeping/store.ts';
import { namesInLesson } from './lessons/lesson-file.ts';
import type { WrittenLesson } from './lessons/lesson.ts';
import { Library } from './lessons/library.ts';
import { pack } from './lessons/packing.ts';
import { choice, toggle } from './link/params.ts';
import { Notices } from './notices.ts';
import { Opener } from './opener.ts';
import { Pending } from './pending.ts';
import { Recovery } from './recovery.ts';
import { Scheduler } from './scheduler.ts';
import type { Offers } from './screen-offer.ts';
import type { Services } from './services.ts';
import { Session } from './session.ts';
import { cannotCarry, linkOf, openLink } from './setup.ts';
import { namesOf, Shelf } from './shelf.ts';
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

export class Page implements Services {
  readonly recovery = new Recovery();
  readonly notices = new Notices(this.recovery);
  readonly unsettled = new Pending();
  readonly runs: Services['runs'] = new Set();
  readonly scheduler: Scheduler;
  readonly store: Store;
  readonly shelf: Shelf;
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
  readonly opener: Opener;
  private openedLink = new AbortController();

  constructor(storage: Storage, cores: number, lifetime = new AbortController().signal) {
    this.scheduler = new Scheduler(cores, () => [...this.runs].filter((run) => run.isFlatOut).length);
    this.workspace = new Workspace(this, lifetime);
    this.focus = new Focus(this.workspace.link);
    // A panel in someone else's page neither reads nor writes what its reader has kept.
    const ofPanel = memoryStorage();
    this.store = new Store(() => (storage.isFramed && this.focus.only.peek() ? ofPanel : storage), this.notices);
    this.shelf = new Shelf(this.store, () => this.namesInUse());
    this.opener = new Opener(this);
    this.keptRuns = new KeptRuns(this.store, this.notices);
    this.library = new Library(this, (from, to) => this.route.value.detail === from && this.goTo('lessons', to));
    this.notices.reportWhile(() => {
      const offer = this.offers[this.route.value.screen];
      const name = offer && this.focus.only.value?.find((part) => ![...offer.parts, ...offer.actions].includes(part));
      return name ? problemError({ code: 'no-such-part', name }) : undefined;
    }, lifetime);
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

  /** Goes to the screen of that scope, unless the present one shows it too. */
  show(scope: string): void {
    if (scopeOf(this.route.value.screen) !== scope) this.goTo(scope);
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
      openLink(this.workspace, route.screen, part(false));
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
    return writeHash(route, this.withDisplay(linkOf(this.workspace, route.screen)));
  }

  /**
   * The same for the present screen, to be sent to others: with `replays`, up to its run's present update. A lesson of the
   * user's own goes in the link. Nothing, if it is too long for that.
   */
  hashToShare(replays: boolean, only?: string[]): string | undefined {
    const { screen, detail } = this.route.value;
    const written = this.ownLesson;
    const params = this.withDisplay(
      linkOf(this.workspace, screen, { to: replays ? 'present' : 'start', isForOthers: true }),
      only,
    );
    if (!written) return writeHash({ screen, detail }, withLength(params));
    const lesson = pack(written);
    if (!lesson) return undefined;
    const { edit, step, ...others }: Params = { ...params, lesson };
    // In the editor, `step` only says where the cursor began. Readers then start at the beginning.
    return writeHash({ screen, detail: SHARED }, withLength(step && edit !== 'true' ? { step, ...others } : others));
  }

  /** The attachments that whoever opens that link will be asked for. */
  get leftOutOfLink(): string[] {
    const written = this.ownLesson;
    return cannotCarry(
      'link',
      written
        ? namesInLesson(written)
        : namesIn(linkOf(this.workspace, this.route.value.screen, { isForOthers: true })),
    );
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
    const params = linkOf(this.workspace, screen, { to: 'present' });
    const panel = this.focus.enlarged.value;
    const step = { screen, link: writeQuery(params), ...(panel && { show: [panel, 'play'] }) };
    await this.shelf.gather(namesIn(params));
    const name = await this.library.addStep(step, titleOfNewLesson);
    this.openLesson(name, this.library.find(name)?.written.steps.length, true);
  }

  /** Brings a kept run, or a kept race, back to its screen. */
  async resume(record: RunRecord | SweepRecord): Promise<void> {
    if ('trials' in record) {
      this.workspace.get(Sweep).resume(record);
      return this.show('sweep');
    }
    const owner = record.screen === 'compare' ? this.workspace.get(Race) : this.workspace.get(Session);
    if (await owner.resume(record)) this.show(record.screen);
  }

  /** The lesson on show, unless it is built in or is in the address already. */
  private get ownLesson(): WrittenLesson | undefined {
    const { screen, detail } = this.route.value;
    return screen !== 'lessons' ? undefined : detail === HANDOUT ? this.handout : this.library.find(detail)?.written;
  }

  private namesInUse(): string[] {
    const lessons = [...this.library.lessons.value.map(({ written }) => written), this.handout ?? []].flat();
    return [...[...this.runs].flatMap((run) => namesOf(run.plan.value)), ...lessons.flatMap(namesInLesson)];
  }

  /** Adds the parameters of the whole page to a screen's. */
  private withDisplay(ofScreen: Params, only = this.focus.only.value): Params {
    const show = [...(only ?? []), ofScreen.show].filter(Boolean).join();
    return { ...ofScreen, ...this.workspace.link.paramsOf(PAGE_SCOPE), ...(show && { show }) };
  }
}
