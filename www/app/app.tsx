import './app.css';
import { createPortal, type JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { OFFLINE_FILE } from '../engine/link/public-address.ts';
import { FileMenu } from '../features/file/file-menu.tsx';
import { Notices } from '../features/notices/notices.tsx';
import { ShareMenu } from '../features/share/share-menu.tsx';
import type { Download } from '../state/keeping/exports.ts';
import type { Page } from '../state/page.ts';
import { isNarrow } from '../ui/appearance.ts';
import { SurroundingsContext, usePage, type Shell } from '../ui/context.ts';
import { shellText } from '../ui/text/shell.ts';
import { useQuery } from '../ui/use-query.ts';
import { DisplayMenu } from './display-menu.tsx';
import { Meaning } from './glossary/meaning.tsx';
import { bakeLesson } from './handout.ts';
import { Navigation } from './navigation.tsx';
import type { OfflineFile } from './offline-file.ts';
import type { TakeFiles } from './opening.ts';
import { besidePage, copy, download, pageAddress } from './outwards.ts';
import { pictureOf } from './picture.ts';
import { PresenterButton } from './presenter.tsx';
import { RecordDialog } from './record-dialog.tsx';
import { placeOf, Screen } from './screen.tsx';

interface AppProps {
  page: Page;
  takeFiles: TakeFiles;
  offline: OfflineFile | undefined;
}

export function App(props: AppProps): JSX.Element {
  const { page, offline, takeFiles } = props;
  const [recorded, record] = useState<HTMLElement>();
  const surroundings = useMemo(() => {
    const save = (file: Download): void => download(file, page);
    const shell: Shell = {
      ...{ Screen, record, address: pageAddress(), copy, download: save, takeFiles },
      savePicture: (panel) => pictureOf(panel).then(save),
      bakeLesson: (lesson) => bakeLesson(lesson, page, offline),
    };
    return { page, workspace: page.workspace, shell };
  }, []);
  return (
    <SurroundingsContext.Provider value={surroundings}>
      <Frame {...props} />
      <OwnDataDialog />
      <Meaning />
      {recorded && createPortal(<RecordDialog panel={recorded} onClose={() => record(undefined)} />, document.body)}
    </SurroundingsContext.Provider>
  );
}

function Frame({ page, offline }: AppProps): JSX.Element {
  const { screen } = page.route.value;
  const place = placeOf(screen);
  const title = place ? `${shellText.screens[place]} · rbm-lab` : 'rbm-lab';
  useEffect(() => void (document.title = title), [title]);
  return (
    <div class="app">
      <header class="top-bar" data-part="top-bar">
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <circle cx="8.5" cy="15.5" r="6.5" fill="#ff9636" />
            <circle cx="15.5" cy="8.5" r="6.5" fill="#4da3ff" fill-opacity="0.9" />
          </svg>
          <span class={isNarrow.value ? 'unseen' : undefined}>rbm-lab</span>
        </h1>
        <Navigation />
        <div class="top-bar-tools">
          <FileMenu offlineFile={offline ? undefined : besidePage(OFFLINE_FILE)} />
          <ShareMenu />
          <PresenterButton />
          <DisplayMenu />
        </div>
      </header>
      <main tabIndex={-1}>{page.focus.isInView.value && <Screen name={screen} />}</main>
      <Notices />
    </div>
  );
}

/** It stands outside the page, so that hiding or styling a panel leaves it alone. */
function OwnDataDialog(): JSX.Element | null {
  const request = usePage().opener.dataRequest.value;
  const loaded = useQuery(() => request && (() => import('../features/own-data/dialog.tsx')), [request]).answer.value;
  return request && loaded ? createPortal(<loaded.Dialog key={request} {...request} />, document.body) : null;
}
