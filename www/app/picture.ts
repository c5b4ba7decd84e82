// A panel as a picture for a slide.
import './picture.css';
import type { Options } from 'modern-screenshot';
import type { Download } from '../state/keeping/exports.ts';
import { look, rem } from '../ui/appearance.ts';
import { shellText } from '../ui/text/shell.ts';

/** In pixels. A panel that fills the window would otherwise keep type too small for a room. */
const SLIDE = { width: 1920, height: 1080, type: 34 };

export async function pictureOf(panel: HTMLElement): Promise<Download> {
  const { domToBlob } = await import('modern-screenshot');
  return [`rbm-${panel.dataset.part}.png`, await asSlide(panel, 1, (options) => domToBlob(panel, options))];
}

/**
 * Stretching a picture of the panel would blur its charts. So, behind a curtain, the panel is laid out at the size of
 * a slide with its type enlarged to match, and its canvases draw themselves again. `size` is a share of a whole slide.
 */
export async function asSlide<T>(
  panel: HTMLElement,
  size: number,
  photograph: (options: Options) => Promise<T>,
): Promise<T> {
  const { default: mathFont } = await import('../../build/math.woff2?inline');
  const root = document.documentElement;
  if (root.hasAttribute('data-picturing')) throw new DOMException('another picture is being made', 'AbortError');
  const { width, height } = panel.getBoundingClientRect();
  const zoom = Math.max(1, size * Math.min(SLIDE.width / width, SLIDE.height / height));
  const before = { left: scrollX, top: scrollY, fontSize: root.style.fontSize, focus: document.activeElement };
  try {
    root.style.fontSize = `${Math.max(rem() * zoom, panel.matches('.enlarged') ? size * SLIDE.type : 0)}px`;
    root.style.setProperty('--picture-width', `${Math.round(width * zoom)}px`);
    root.style.setProperty('--picture-height', `${Math.round(height * zoom)}px`);
    root.setAttribute('data-picturing', shellText.picturing);
    panel.setAttribute('data-pictured', '');
    await settled(panel);
    return await photograph({
      backgroundColor: look.value.colours.surface,
      font: { cssText: `@font-face { font-family: Formulas; src: url(${mathFont}) }` },
      onCloneNode: (copy) => styleFormulas(panel, copy as Element),
    });
  } finally {
    panel.removeAttribute('data-pictured');
    root.removeAttribute('data-picturing');
    root.style.fontSize = before.fontSize;
    if (before.focus instanceof HTMLElement) before.focus.focus();
    scrollTo(before);
  }
}

/** The library copies the styles of HTML and SVG, but not of MathML. */
function styleFormulas(panel: Element, copy: Element): void {
  const [originals, copies] = [panel, copy].map((tree) => tree.querySelectorAll<MathMLElement>('math, math *'));
  originals?.forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const name of ['display', 'color', 'background-color', 'opacity', 'font-family', 'font-size', 'math-style']) {
      copies?.[index]?.style.setProperty(name, style.getPropertyValue(name));
    }
  });
}

/** Resolves once the panel's canvases have kept their sizes for a few frames. */
async function settled(panel: HTMLElement): Promise<void> {
  const [CALM_FRAMES, MAX_FRAMES] = [4, 60];
  let [sizes, calm] = ['', 0];
  for (let frame = 0; calm < CALM_FRAMES && frame < MAX_FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    const now = String([...panel.querySelectorAll('canvas')].map((canvas) => [canvas.width, canvas.clientWidth]));
    [sizes, calm] = [now, now === sizes ? calm + 1 : 0];
  }
}
