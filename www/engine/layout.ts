// What the visible units of an RBM stand for, so that they can be drawn.
import { Decoder, type DataSummary } from '#engine';

export interface Layout extends Pick<DataSummary, 'shape' | 'columns' | 'classes'> {
  /** In a stack, the units are the code of the layers below, and `shape` is that of the pixels under those. */
  code?: {
    /** The number of units in each layer, from the pixels to the code. */
    sizes: number[];
    asPixels(values: Float32Array, areWeights: boolean): Float32Array;
  };
}

/** `below` is the model file of any frozen layers. The engine must be loaded on this thread. */
export function layoutOf<T extends Layout>(units: T, below: Uint8Array | undefined): T & Layout {
  if (!below) return units;
  const decoder = new Decoder(below);
  const asPixels = (values: Float32Array, areWeights: boolean): Float32Array =>
    decoder.asPixels(values, units.columns, areWeights);
  return { ...units, code: { sizes: [...decoder.sizes()], asPixels } };
}

export function pixelsOf({ code, columns, classes = [] }: Layout): number {
  return code?.sizes[0] ?? columns - classes.length;
}

/** Counted from 1. */
export function layerOf({ code }: Layout): number {
  return code?.sizes.length ?? 1;
}
