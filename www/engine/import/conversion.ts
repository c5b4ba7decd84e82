// A conversion travels as JSON, with the set that it made and in the files of models that learnt from that set.
import type { Conversion, Shape } from './module.ts';

/** For the user's own data that came from no file, or was read before conversions were kept. */
export const NO_CONVERSION = '{}';

/** The readers check what this gives, and refuse a damaged one. */
export function parseConversion(text: string | undefined): Partial<Conversion> | undefined {
  if (text === undefined || text === NO_CONVERSION) return undefined;
  try {
    return (JSON.parse(text) as Conversion | null) ?? {};
  } catch {
    return {};
  }
}

/** False only if both are known, and differ. */
export function areAlike(first: string | undefined, second: string | undefined): boolean {
  return first === second || !parseConversion(first) || !parseConversion(second);
}

/** How a model's pixels lie: as its own data's did, or else in a square, if they make one. */
export function shapeOfModel(pixels: number, conversion: string | undefined): Shape | undefined {
  const { shape, transpose } = parseConversion(conversion) ?? {};
  const side = Math.sqrt(pixels);
  if (!shape || shape.width * shape.height !== pixels)
    return Number.isInteger(side) ? { width: side, height: side } : undefined;
  return transpose ? { width: shape.height, height: shape.width } : shape;
}
