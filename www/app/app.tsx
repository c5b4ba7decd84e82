import './app.css';
import { useEffect } from 'preact/hooks';
import type { JSX } from 'preact';
import { FileMenu } from '../features/file/file-menu.tsx';
import { ShareMenu } from '../features/share/share-menu.tsx';
import { shellText } from '../ui/text/shell.ts';
import { goTo, hashFor, route } from '../state/link.ts';
import { DisplayMenu } from './display-menu.tsx';
import { Notices } from '../features/notices/notices.tsx';
import { PresenterButton } from './presenter.tsx';
import { isScreen, Screen, SCREENS } from './screen.tsx';

export function App(): JSX.Element {
  const { screen } = route.value;
  const title = isScreen(screen) ? `${shellText.screens[screen]} · rbm-lab` : 'rbm-lab';
  useEffect(() => void (document.title = title), [title]);
  return (
    <div class="app">
      <header class="top-bar" data-part="top-bar">
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <circle cx="8.5" cy="15.5" r="6.5" fill="#ff9636" />
            <circle cx="15.5" cy="8.5" r="6.5" fill="#4da3ff" fill-opacity="0.9" />
          </svg>
          rbm-lab
        </h1>
        <nav aria-label={shellText.navigation}>
          {SCREENS.map((name) => (
            <a
              href={hashFor({ screen: name, detail: '' })}
              aria-current={name === screen ? 'page' : undefined}
              onClick={(event) => {
                if (event.ctrlKey || event.metaKey) return;
                event.preventDefault();
                goTo(name);
              }}
            >
              {shellText.screens[name]}
            </a>
          ))}
        </nav>
        <div class="top-bar-tools">
          <FileMenu />
          <ShareMenu />
          <PresenterButton />
          <DisplayMenu />
        </div>
      </header>
      <main tabIndex={-1}>
        <Screen name={screen} />
      </main>
      <Notices />
    </div>
  );
}
