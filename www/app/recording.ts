// A panel as an animated GIF. Each frame is the real panel, with its run replayed to that update.
import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import type { Page } from '../state/page.ts';
import { until } from '../state/waiting.ts';
import { look } from '../ui/appearance.ts';
import { formatCount } from '../ui/format.ts';
import { shellText } from '../ui/text/shell.ts';
import { asSlide } from './picture.ts';

/** Of a whole slide. A larger GIF would be too heavy for a deck. */
const SIZE = 0.5;
const MILLISECONDS = { frame: 140, last: 2000 };
/** Some pictures ease from one state to the next, and the longest of those takes this long. */
const EASING_MILLISECONDS = 450;

export interface Take {
  from: number;
  to: number;
  frames: number;
  startsSlowly: boolean;
}

export function updatesOf({ from, to, frames, startsSlowly }: Take): number[] {
  const at = (share: number): number => Math.round(from + (to - from) * share ** (startsSlowly ? 3 : 1));
  return [...new Set(Array.from({ length: frames }, (_, frame) => at(frame / (frames - 1))))];
}

/** Whether it ends or is cancelled, the run goes back to where it was. */
export async function record(
  panel: HTMLElement,
  take: Take,
  { workspace, focus }: Page,
  cancelled: AbortSignal,
  onFrame: (done: number) => void,
): Promise<Blob> {
  const { domToCanvas } = await import('modern-screenshot');
  const timeline = workspace.timeline.value?.();
  if (!timeline) throw new DOMException('the screen has gone', 'AbortError');
  const show = async (update: number): Promise<void> => {
    let hasArrived = false;
    void Promise.resolve(timeline.goTo(update)).finally(() => (hasArrived = true));
    do await until(() => false, cancelled, 30);
    while (
      !hasArrived ||
      !workspace.isReady ||
      [...workspace.services.runs].some((run) => run.measurements.isBehind.value)
    );
    await until(() => false, cancelled, EASING_MILLISECONDS);
  };
  const [gif, updates] = [GIFEncoder(), updatesOf(take)];
  try {
    // The end comes first, so that the charts know their whole range.
    await show(take.to);
    focus.recordingTo.value = take.to;
    await asSlide(panel, SIZE, async (options) => {
      for (const [index, update] of updates.entries()) {
        await show(update);
        const { data, width, height } = withCounter(
          await domToCanvas(panel, {
            ...options,
            filter: (node) => !(node instanceof Element && node.matches('.popover')),
          }),
          `${shellText[timeline.unit ?? 'update']} ${formatCount(update)}`,
          panel,
        );
        const palette = quantize(data, 256);
        gif.writeFrame(applyPalette(data, palette), width, height, {
          palette,
          delay: update === take.to ? MILLISECONDS.last : MILLISECONDS.frame,
        });
        onFrame(index + 1);
      }
    });
  } finally {
    focus.recordingTo.value = undefined;
    void timeline.goTo(timeline.position);
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: 'image/gif' });
}

/** A panel alone does not say which update it shows, so a line below it does. */
function withCounter(picture: HTMLCanvasElement, counter: string, panel: HTMLElement): ImageData {
  const { color, fontFamily, fontSize } = getComputedStyle(panel);
  const [{ width }, type] = [picture, parseFloat(fontSize)];
  const isAlone = panel.matches('.panel');
  const height = picture.height + (isAlone ? Math.round(1.6 * type) : 0);
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = look.value.colours.surface;
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0);
  Object.assign(context, { fillStyle: color, font: `bold ${fontSize} ${fontFamily}` });
  if (isAlone) context.fillText(counter, 0.8 * type, height - 0.6 * type);
  return context.getImageData(0, 0, width, height);
}
