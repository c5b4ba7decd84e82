import '../ui/styles/theme.css';
import '../ui/styles/base.css';
import { h, render } from 'preact';
import { loadSources } from '../engine/datasets.ts';
import { loadEngine } from '../engine/wasm.ts';
import { followAddressBar, paramsOf, route, scopeOf } from '../state/link.ts';
import { Failure } from '../ui/failure.tsx';

/** With no locale set, WebKit on Linux says "C", which is no language tag, and uPlot would throw as it loads. */
function mendLanguage(): void {
  try {
    new Intl.Locale(navigator.language);
  } catch {
    Object.defineProperty(navigator, 'language', { value: 'en' });
  }
}

/** The digits download and unzip while the engine compiles. A failure is reported when the run asks again. */
function fetchDigitsEarly(): void {
  const { data = 'mnist', binarize = 'threshold' } = paramsOf('train');
  if (data === 'mnist' && binarize === 'threshold') loadSources({ data, binarize }).catch(() => undefined);
}

export async function startPage(): Promise<void> {
  const root = document.getElementById('app') as HTMLElement;
  const show = (view: Parameters<typeof render>[0]): void => {
    root.replaceChildren();
    render(view, root);
  };
  try {
    mendLanguage();
    followAddressBar();
    const [engine, showsRun] = [loadEngine(), scopeOf(route.peek().screen) === 'train'];
    if (showsRun) fetchDigitsEarly();
    await engine;
    // The trainer's worker sets itself up while the screen loads, which reports any failure.
    if (showsRun) import('../state/session.ts').catch(() => undefined);
    // Loaded after the engine, so that any module of the page may call it at once.
    const { App } = await import('./app.tsx');
    show(h(App, {}));
  } catch (error) {
    show(h(Failure, { error }));
  }
}
