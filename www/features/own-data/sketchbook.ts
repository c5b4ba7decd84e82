import { signal } from '@preact/signals';
import { drawingNamed, type Drawing } from '../../engine/import/drawing.ts';

/** The pixels that are on, as "x,y". Those outside the present size stay, so trying another size loses nothing. */
type Sketch = ReadonlySet<string>;

const placeOf = (pixel: number, width: number): string => `${pixel % width},${Math.floor(pixel / width)}`;

/** The patterns that are being drawn. They outlast the dialog. */
export class Sketchbook {
  readonly size = signal('4x4');
  readonly chosen = signal(0);
  private readonly sketches = signal<Sketch[]>([new Set()]);

  get sketch(): Sketch {
    return this.sketches.value[this.chosen.value] ?? new Set();
  }

  get drawing(): Drawing {
    const [width = 1, height = 1] = this.size.value.split('x').map(Number);
    const pixelsOf = (sketch: Sketch): number[] =>
      Array.from({ length: width * height }, (_, pixel) => Number(sketch.has(placeOf(pixel, width))));
    return { width, height, patterns: this.sketches.value.map(pixelsOf) };
  }

  edit(name: string): void {
    const { width, height, patterns } = drawingNamed(name);
    this.size.value = `${width}x${height}`;
    this.sketches.value = patterns.map((pixels) => new Set(pixels.flatMap((on, at) => (on ? placeOf(at, width) : []))));
    this.chosen.value = 0;
  }

  setPixel(pixel: number, on: boolean): void {
    const next = new Set(this.sketch);
    next[on ? 'add' : 'delete'](placeOf(pixel, this.drawing.width));
    this.replaceChosen(next);
  }

  replaceChosen(...replacements: Sketch[]): void {
    this.sketches.value = this.sketches.value.toSpliced(this.chosen.value, 1, ...replacements);
    this.chosen.value = Math.max(0, this.chosen.value + replacements.length - 1);
  }
}
