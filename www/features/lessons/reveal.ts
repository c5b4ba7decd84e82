import { reducedMotion, rem } from '../../ui/appearance.ts';

/** The height of the lesson's buttons, and a little air, in rem. It is the parts' scroll margin in lessons.css. */
const KEPT_FREE = 6;

/**
 * Scrolls to the parts that a step points at: to all of them if the window is high enough, and otherwise to the first
 * few. With none, it scrolls to the whole stage.
 */
export function revealParts(stage: HTMLElement, names: string[]): void {
  // On a wide screen the stage is beside the words, and is in view already.
  if (stage.offsetLeft > 0) return;
  const parts = names.flatMap((name) => stage.querySelector(`[data-part="${CSS.escape(name)}"]`) ?? []);
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const bottoms = boxes.map(({ bottom }) => bottom);
  const heightOfFirst = (count: number): number =>
    Math.max(...bottoms.slice(0, count)) - Math.min(...boxes.slice(0, count).map(({ top }) => top));
  const room = innerHeight - KEPT_FREE * rem();
  let count = parts.length;
  while (count > 1 && heightOfFirst(count) > room) count--;
  const lowest = parts[bottoms.indexOf(Math.max(...bottoms.slice(0, count)))] ?? stage;
  // At the foot of the window, a number has its picture above it. What is too tall for that is read from its top.
  const block = lowest.getBoundingClientRect().height > room ? 'start' : 'end';
  lowest.scrollIntoView({ block, behavior: reducedMotion.value ? 'auto' : 'smooth' });
}
