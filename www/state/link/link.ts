// A link's parameters. Each screen has its own scope of them, and keeps it while another screen is shown.
import { batch, signal, type Signal } from '@preact/signals';
import type { Params } from '../../engine/link/scope.ts';

export class Link {
  private readonly scopes = new Map<string, { params: Signal<Params>; openings: Signal<number> }>();

  paramsOf(scope: string): Params {
    return this.scope(scope).params.value;
  }

  /** Rises whenever a link to the scope is opened, for state that must then start again, such as a run. */
  openingsOf(scope: string): number {
    return this.scope(scope).openings.value;
  }

  /** Records a change that has already happened. `undefined` removes a parameter. */
  set(scope: string, changes: Record<string, string | undefined>): void {
    const { params } = this.scope(scope);
    const entries = Object.entries({ ...params.peek(), ...changes });
    params.value = Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  }

  /** Replaces a scope's parameters, as opening a link does. */
  open(scope: string, opened: Params): void {
    const { params, openings } = this.scope(scope);
    batch(() => {
      params.value = opened;
      openings.value = openings.peek() + 1;
    });
  }

  private scope(name: string): { params: Signal<Params>; openings: Signal<number> } {
    const scope = this.scopes.get(name) ?? { params: signal({}), openings: signal(0) };
    this.scopes.set(name, scope);
    return scope;
  }
}
