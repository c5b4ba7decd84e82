import './styles/theme.css';
import './styles/base.css';
import { h, render } from 'preact';
import { loadEngine } from './engine/wasm.ts';
import { followAddressBar } from './state/link.ts';
import { Failure } from './views/failure.tsx';

export async function startPage(): Promise<void> {
  const root = document.getElementById('app') as HTMLElement;
  const show = (view: Parameters<typeof render>[0]): void => {
    root.replaceChildren();
    render(view, root);
  };
  try {
    followAddressBar();
    await loadEngine();
    // Loaded after the engine, so that any module of the page may call it at once.
    const { App } = await import('./views/app.tsx');
    show(h(App, {}));
  } catch (error) {
    show(h(Failure, { error }));
  }
}
