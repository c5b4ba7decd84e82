import { computed, effect, untracked } from '@preact/signals';
import { checkValue, type SettingRange } from '#engine';
import { paramsOf, setParams } from './link.ts';
import { report } from './notices.ts';

/** Reads and writes like a signal, and lives in the link. */
export interface LinkParam<T> {
  value: T;
  readonly range: SettingRange;
}

/**
 * Call at a module's top level. A bad value in a link is reported with its range, and the fallback is used.
 * The fallback is left out of links, so changing it would change what old links mean.
 */
export function linkParam<T extends string | number | boolean>(
  scope: string,
  name: string,
  fallback: T,
  range: SettingRange,
): LinkParam<T extends number ? number : T extends boolean ? boolean : T>;
export function linkParam(scope: string, name: string, fallback: unknown, range: SettingRange): LinkParam<unknown> {
  const text = computed(() => paramsOf(scope)[name]);
  const checked = computed(() => {
    if (text.value === undefined) return { value: fallback };
    try {
      const good = checkValue(name, text.value, range);
      return { value: typeof fallback === 'string' ? good : typeof fallback === 'number' ? +good : good === 'true' };
    } catch (error) {
      return { value: fallback, error };
    }
  });
  effect(() => {
    const { error } = checked.value;
    if (error) untracked(() => report(error));
  });
  const value = computed(() => checked.value.value);
  return {
    range,
    get value() {
      return value.value;
    },
    set value(next) {
      setParams(scope, { [name]: next === fallback ? undefined : String(next) });
    },
  };
}

/** One of a few words. The first is the fallback. */
export function linkChoice<const T extends string>(scope: string, name: string, options: readonly T[]): LinkParam<T> {
  return linkParam<string>(scope, name, options[0] ?? '', { kind: 'choice', options: [...options] }) as LinkParam<T>;
}
