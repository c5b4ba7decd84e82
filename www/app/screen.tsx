import type { ComponentType, JSX } from 'preact';
import { usePage } from '../ui/context.ts';
import { shellText } from '../ui/text/shell.ts';
import { useQuery } from '../ui/use-query.ts';

type ScreenName = keyof typeof shellText.screens;

/** A screen is a feature whose index.tsx exports a component. None of its code runs until it is shown. */
const LOADERS = import.meta.glob<ComponentType>('../features/*/index.tsx', { import: 'default' });

export function isScreen(name: string): name is ScreenName {
  return Object.hasOwn(shellText.screens, name);
}

export function Screen({ name }: { name: string }): JSX.Element | null {
  const { recovery } = usePage();
  const { answer } = useQuery(() => LOADERS[`../features/${name}/index.tsx`], [], { subject: name });
  if (!isScreen(name)) return <p class="start-up">{shellText.noScreen(name)}</p>;
  const View = answer.value;
  // A lesson has no worker of its own, and mounting it anew would start its step again.
  const key = name === 'lessons' ? 0 : recovery.count.value;
  return View ? <View key={key} /> : <p class="start-up loading-screen">{shellText.loading}</p>;
}
