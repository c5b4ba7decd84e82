import type { ComponentType, JSX } from 'preact';
import type { Offers, ScreenOffer } from '../state/screen-offer.ts';
import { usePage, useWorkspace } from '../ui/context.ts';
import { shellText } from '../ui/text/shell.ts';
import { useQuery } from '../ui/use-query.ts';
import { Lacking } from './lacking.tsx';
import { schemasOf } from './link-schemas.ts';

type ScreenName = keyof typeof shellText.screens;

/** A screen is a feature whose index.tsx exports a component. None of its code runs until it is shown. */
const LOADERS = import.meta.glob<ComponentType>('../features/*/index.tsx', { import: 'default' });

/** A screen's folder has its name, and so has its route, except for these. */
const ROUTES: Record<string, string | undefined> = { 'finding-z': 'z', 'small-models': 'landscape', 'try-it': 'play' };

function byRoute<T>(files: Record<string, T>): [route: string, file: T][] {
  return Object.entries(files).map(([path, file]) => {
    const folder = path.split('/').at(-2) ?? '';
    return [ROUTES[folder] ?? folder, file];
  });
}

export function screenOffers(): Offers {
  const lists = import.meta.glob<ScreenOffer>('../features/*/parts.ts', { eager: true, import: 'default' });
  return Object.fromEntries(
    byRoute(lists).map(([screen, offer]) => [screen, { ...offer, schemas: schemasOf(screen) }]),
  );
}

/** Where a screen stands in the navigation, if there is such a screen. */
export function placeOf(name: string): ScreenName | undefined {
  return name === 'sweep' ? 'compare' : Object.hasOwn(shellText.screens, name) ? (name as ScreenName) : undefined;
}

export function Screen({ name }: { name: string }): JSX.Element | null {
  const [{ recovery, shelf }, workspace] = [usePage(), useWorkspace()];
  const { answer } = useQuery(() => new Map(byRoute(LOADERS)).get(name), [], { subject: name });
  if (!placeOf(name)) return <p class="start-up">{shellText.noScreen(name)}</p>;
  const lacking = shelf.lacking(workspace.awaitedOn(name));
  if (lacking.length > 0) return <Lacking screen={name} names={lacking} />;
  const View = answer.value;
  // A lesson has no worker of its own, and mounting it anew would start its step again.
  const key = name === 'lessons' ? 0 : recovery.count.value;
  return View ? <View key={key} /> : <p class="start-up loading-screen">{shellText.loading}</p>;
}
