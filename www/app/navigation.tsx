// A newcomer's way through the page: Watch, then Lessons, then experiments of their own.
import './navigation.css';
import type { JSX } from 'preact';
import { isNarrow } from '../ui/appearance.ts';
import { usePage } from '../ui/context.ts';
import { Icon } from '../ui/icon.tsx';
import { closeSheetOf, Popover } from '../ui/popover.tsx';
import { RouteLink } from '../ui/route-link.tsx';
import { shellText as text } from '../ui/text/shell.ts';
import { placeOf } from './screen.tsx';

type ScreenName = keyof typeof text.screens;
type Experiment = keyof typeof text.purposes;

/** The experiments unfold only once one of them is open. On a phone they are a menu. */
export function Navigation(): JSX.Element {
  const page = usePage();
  const present = placeOf(page.route.value.screen);
  const experiments = Object.keys(text.purposes) as Experiment[];
  const open = experiments.find((screen) => screen === present);
  const link = (screen: ScreenName, words: string = text.screens[screen], title?: string): JSX.Element => (
    <RouteLink
      href={page.hashFor({ screen, detail: '' })}
      aria-current={screen === present ? 'page' : undefined}
      title={title}
      go={() => page.goTo(screen)}
    >
      {words}
    </RouteLink>
  );
  const menu = (
    <Popover
      part="screens"
      label={open ? `${text.experiment}: ${text.screens[open]}` : text.experiment}
      buttonClass={open ? 'present' : undefined}
      button={
        <>
          <span>{open ? text.screens[open] : text.experiment}</span> <Icon name="down" />
        </>
      }
    >
      <div class="experiment-menu" onClick={(event) => closeSheetOf(event.currentTarget)}>
        {experiments.map((screen) => (
          <p>
            {link(screen)} <span class="note">{text.purposes[screen]}</span>
          </p>
        ))}
      </div>
    </Popover>
  );
  const unfolded = (
    <>
      <span class="experiment-title">{text.experiment}</span>
      {experiments.map((screen) => link(screen, undefined, text.purposes[screen]))}
    </>
  );
  return (
    <nav class="way" aria-label={text.navigation}>
      <div>{link('watch')}</div>
      <div>{link('lessons')}</div>
      <div class={open && 'experiments'}>
        {isNarrow.value ? menu : open ? unfolded : link('train', text.experiment)}
      </div>
    </nav>
  );
}
