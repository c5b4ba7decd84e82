import '../ui/styles/theme.css';
import '../ui/styles/base.css';
import './downloads.css';
import { h, render } from 'preact';
import { loadSources } from '../engine/datasets.ts';
import { platform } from '../engine/platform.ts';
import { ignore } from '../engine/lifetime.ts';
import { loadEngine } from '../engine/wasm.ts';
import { scopeOf } from '../engine/link/scope.ts';
import { HANDOUT, Page } from '../state/page.ts';
import { Session } from '../state/session.ts';
import { Failure } from '../ui/failure.tsx';
import { followAddressBar, givenHash } from './address-bar.ts';
import { App } from './app.tsx';
import { followAppearance, followLanguage } from './appearance.ts';
import { bakedSetup, openBakedSetup } from './baked-setup.ts';
import { watchForDrops } from './dropping.ts';
import { followFrame } from './frame.ts';
import { bakedLesson, unpackBakedFile } from './handout.ts';
import type { OfflineFile } from './offline-file.ts';
import { fileOpener } from './opening.ts';
import { followKeys } from './presenter.tsx';
import { screenOffers } from './screen.tsx';
import { browserStorage } from './storage.ts';
import { checkBrowser, watchForPolicy } from './support.ts';

export async function startPage(offline?: OfflineFile): Promise<void> {
  const root = document.getElementById('app') as HTMLElement;
  let hasFailed = false;
  const show = (view: Parameters<typeof render>[0]): void => {
    document.getElementById('no-script')?.remove();
    render(view, root);
  };
  const fail = (error: unknown): void => {
    hasFailed = true;
    show(h(Failure, { error, onRetry: () => location.reload() }));
  };
  watchForPolicy(fail);
  try {
    const engine = loadEngine();
    const page = new Page(browserStorage(), platform().cores);
    page.offers = screenOffers();
    page.handout = bakedLesson();
    const takeFiles = fileOpener(page, offline);
    followLanguage(page);
    const [hash, setup] = [givenHash(), bakedSetup()];
    followAddressBar(page, hash ?? setup?.link ?? (page.handout ? `#/lessons/${HANDOUT}` : ''));
    checkBrowser();
    watchForDrops(page, takeFiles);
    const showsRun = scopeOf(page.route.value.screen) === 'train';
    const { data = 'mnist', binarize = 'threshold' } = page.workspace.link.paramsOf('train');
    // The digits download and unzip while the engine compiles. A failure is reported when the run asks again.
    if (showsRun && data === 'mnist' && binarize === 'threshold') loadSources({ data, binarize }).catch(ignore);
    await page.unsettled.track(engine);
    await page.unsettled.track(unpackBakedFile(page)).catch(page.notices.report);
    if (setup) await page.unsettled.track(openBakedSetup(setup, page, hash !== undefined));
    // The trainer's worker sets itself up while the screen loads.
    if (showsRun) page.workspace.get(Session);
    followAppearance(page);
    followKeys(page);
    followFrame(page);
    if (!hasFailed) show(h(App, { page, takeFiles, offline }));
  } catch (error) {
    if (!hasFailed) fail(error);
  }
}
