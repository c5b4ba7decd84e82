import type { ComponentType, JSX } from 'preact';
import { ignore } from '../engine/lifetime.ts';
import { problemError } from '../engine/problems.ts';
import { usePage } from '../ui/context.ts';
import { Failure } from '../ui/failure.tsx';
import { shellText } from '../ui/text/shell.ts';
import { useQuery } from '../ui/use-query.ts';

type ScreenName = keyof typeof shellText.screens;

/** A screen is a feature whose index.tsx exports a component. Nothing of it loads until it is shown. */
const LOADERS = import.meta.glob<ComponentType>('../features/*/index.tsx', { import: 'default' });

export function isScreen(name: string): name is ScreenName {
  return Object.hasOwn(shellText.screens, name);
}

export function Screen({ name }: { name: string }): JSX.Element | null {
  const { recovery } = usePage();
  const load = async (): Promise<ComponentType | undefined> =>
    LOADERS[`../features/${name}/index.tsx`]?.().catch(({ message }: Error) => {
      throw problemError({ code: 'download-failed', name, reason: message, detail: 'network' });
    });
  const { answer, error } = useQuery(() => load, [], { subject: name, onError: ignore });
  if (!isScreen(name)) return <p class="start-up">{shellText.noScreen(name)}</p>;
  // A browser remembers that a module failed to load, so only a reload tries again.
  if (error.value) return <Failure error={error.value} onRetry={() => location.reload()} />;
  const View = answer.value;
  // A lesson has no worker of its own, and mounting it anew would start its step again.
  const key = name === 'lessons' ? 0 : recovery.count.value;
  return View ? <View key={key} /> : <p class="start-up loading-screen">{shellText.loading}</p>;
}
