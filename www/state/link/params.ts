// A screen declares its link parameters in a table, and a workspace binds that table to its own link.
import { computed } from '@preact/signals';
import { checkValue, type SettingRange } from '#engine';
import type { Notices } from '../notices.ts';
import type { Link } from './link.ts';

interface Spec<T> {
  /** It is left out of links, so changing it would change what old links mean. */
  readonly fallback: T;
  readonly range: SettingRange;
}
type NumberSpec = Spec<number> & { readonly min: number; readonly max: number };
export type Specs = Record<string, Spec<string | number | boolean>>;

export interface Schema<S extends Specs> {
  scope: string;
  /** Goes before each name in a link. */
  prefix?: string;
  params: S;
}

/** Reads and writes like a signal, and lives in the link. */
export type Param<T> = Spec<T> & { readonly name: string; value: T };
export type NumberParam = Param<number> & NumberSpec;
export type Bound<S extends Specs> = { [Key in keyof S]: S[Key] & Param<S[Key]['fallback']> };

export const MAX_SEED = 2 ** 32 - 1;

export function whole(fallback: number, min: number, max: number): NumberSpec {
  return { fallback, min, max, range: { kind: 'whole', min, max } };
}

export function decimal(fallback: number, min: number, max: number): NumberSpec {
  return { fallback, min, max, range: { kind: 'number', min, max } };
}

/** The first is the fallback. */
export function choice<const T extends string>(options: readonly T[]): Spec<T> {
  return { fallback: options[0] as T, range: { kind: 'choice', options: [...options] } };
}

export function text(fallback: string, range: SettingRange = { kind: 'name' }): Spec<string> {
  return { fallback, range };
}

export function toggle(): Spec<boolean> {
  return { fallback: false, range: { kind: 'switch' } };
}

/** A bad value in the link is reported with its range for as long as it is there, and the fallback is used. */
export function bindParams<S extends Specs>(
  { scope, prefix = '', params }: Schema<S>,
  { link, notices, lifetime }: { link: Link; notices: Notices; lifetime: AbortSignal },
): Bound<S> {
  const bind = (name: string, spec: Specs[string]): Param<typeof spec.fallback> => {
    const { fallback, range } = spec;
    const given = computed(() => link.paramsOf(scope)[name]);
    const checked = computed(() => {
      if (given.value === undefined) return { value: fallback };
      try {
        const good = checkValue(name, given.value, range);
        return { value: typeof fallback === 'string' ? good : typeof fallback === 'number' ? +good : good === 'true' };
      } catch (error) {
        return { value: fallback, error };
      }
    });
    notices.reportWhile(() => checked.value.error, lifetime);
    return {
      ...spec,
      name,
      get value() {
        return checked.value.value;
      },
      set value(next) {
        link.set(scope, { [name]: next === fallback ? undefined : String(next) });
      },
    };
  };
  return Object.fromEntries(Object.entries(params).map(([key, spec]) => [key, bind(prefix + key, spec)])) as Bound<S>;
}
