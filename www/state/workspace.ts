// A link, and the state of the screens that show it. The page has one workspace, and each step of a lesson its own.
import { signal, untracked } from '@preact/signals';
import { onAbort } from '../engine/lifetime.ts';
import { scopeOf, scopesOf } from '../engine/link/scope.ts';
import { Link } from './link/link.ts';
import { bindParams, type Bound, type Schema, type Specs } from './link/params.ts';
import { Pending } from './pending.ts';
import type { Services } from './services.ts';
import { until } from './waiting.ts';

type State<T> = new (workspace: Workspace) => T;

export interface Timeline {
  position: number;
  /** The earliest update that it can show, if that is not 0. */
  least?: number;
  most: number;
  /** What the positions count, unless that is updates. */
  unit?: 'step';
  /** Pauses at that update. Replaying to it takes time, so wait for `workspace.isReady` before taking a picture. */
  goTo: (update: number) => Promise<void> | void;
}

export class Workspace {
  readonly link = new Link();
  /** What the screen on show still has to load, replay or work out. */
  readonly pending = new Pending();
  /** What the screen's buttons do, by the names of their parts. */
  readonly actions = signal<Record<string, (() => void) | undefined>>({});
  /** How the screen on show moves through its updates, if it has any. Recording uses it. */
  readonly timeline = signal<() => Timeline>();
  /** By scope: the attachments of a setup that cannot be shown until the user has given those that are lacking. */
  private readonly awaited = signal<Record<string, string[]>>({});
  private readonly made = new Map<object, unknown>();

  constructor(
    readonly services: Services,
    readonly lifetime: AbortSignal,
    readonly isLesson = false,
  ) {
    services.unsettled.trackWhile(() => !this.isReady, lifetime);
  }

  /** Whether the screen shows what its link asks for. */
  get isReady(): boolean {
    return this.pending.isIdle.value;
  }

  /** Resolves once the shelf has them all. Until then, the scope's screens ask for them. */
  waitFor(scope: string, names: string[], lifetime: AbortSignal): Promise<void> {
    const set = (awaited: string[]): void => void (this.awaited.value = { ...this.awaited.peek(), [scope]: awaited });
    set(names);
    onAbort(lifetime, () => set([]));
    return until(() => this.services.shelf.lacking(names).length === 0, lifetime);
  }

  /** What that screen waits for, or else any screen. */
  awaitedOn(screen?: string): string[] {
    const awaited = this.awaited.value;
    const scopes = screen ? scopesOf(screen, this.link.paramsOf(scopeOf(screen))) : Object.keys(awaited);
    return Object.entries(awaited).flatMap(([scope, names]) => (scopes.includes(scope) ? names : []));
  }

  /** A screen's state, which is made when it is first asked for. */
  get<T>(State: State<T>): T {
    return this.once(State, () => new State(this));
  }

  /** The same, for what must not start a run. */
  existing<T>(State: State<T>): T | undefined {
    return this.made.get(State) as T | undefined;
  }

  params<S extends Specs>(schema: Schema<S>): Bound<S> {
    const { link, lifetime, services } = this;
    return this.once(schema, () => bindParams(schema, { link, lifetime, notices: services.notices }));
  }

  private once<T>(key: object, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, untracked(make));
    return this.made.get(key) as T;
  }
}
