import { signal, type Signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { problemError } from '../engine/problems.ts';
import { shellText } from '../ui/text/shell.ts';
import { recoveries } from '../state/recovery.ts';
import { Failure } from '../ui/failure.tsx';

type ScreenName = keyof typeof shellText.screens;
type Loaded = { View?: ComponentType; error?: unknown };

/** A screen is a folder whose index.tsx exports a component. Nothing of it loads until it is shown. */
const loaders = import.meta.glob<ComponentType>('../features/*/index.tsx', { import: 'default' });
const loaderOf = (name: string): (() => Promise<ComponentType>) | undefined => loaders[`../features/${name}/index.tsx`];
const loaded = new Map<string, Signal<Loaded>>();

export const SCREENS = (Object.keys(shellText.screens) as ScreenName[]).filter(loaderOf);

export function isScreen(name: string): name is ScreenName {
  return (SCREENS as string[]).includes(name);
}

function load(name: string): Signal<Loaded> {
  const state = signal<Loaded>({});
  loaderOf(name)?.().then(
    (View) => (state.value = { View }),
    ({ message }: Error) => (state.value = { error: problemError({ code: 'download-failed', name, reason: message }) }),
  );
  loaded.set(name, state);
  return state;
}

export function Screen({ name }: { name: string }): JSX.Element {
  if (!isScreen(name)) return <p class="start-up">{shellText.noScreen(name)}</p>;
  const { View, error } = (loaded.get(name) ?? load(name)).value;
  if (error) return <Failure error={error} />;
  // A lesson has no worker of its own, and mounting it anew would start its step again.
  const key = name === 'lessons' ? 0 : recoveries.value;
  return View ? <View key={key} /> : <p class="start-up">{shellText.loading}</p>;
}
