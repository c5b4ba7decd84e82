import './styles/theme.css';
import './styles/base.css';
import { h, render } from 'preact';
import { loadSources } from './engine/datasets.ts';
import { loadEngine } from './engine/wasm.ts';
import { followAddressBar, paramsOf, route, scopeOf } from './state/link.ts';
import { Failure } from './views/failure.tsx';

/** With no locale set, WebKit on Linux says "C", which is no language tag, and uPlot would throw as it loads. */
function mendLanguage(): void {
  try {
    new Intl.Locale(navigator.language);
  } catch {
    Object.defineProperty(navigator, 'language', { value: 'en' });
  }
}

/** The digits download and unzip while the rest of the page arrives. A failure is reported when the run asks again. */
function fetchDigitsEarly(): void {
  const { data = 'mnist', binarize = 'threshold' } = paramsOf('train');
  if (scopeOf(route.peek().screen) !== 'train' || data !== 'mnist' || binarize !== 'threshold') return;
  loadSources({ data, binarize }).catch(() => undefined);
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
    await loadEngine();
    fetchDigitsEarly();
    // Loaded after the engine, so that any module of the page may call it at once.
    const { App } = await import('./views/app.tsx');
    show(h(App, {}));
  } catch (error) {
    show(h(Failure, { error }));
  }
}
