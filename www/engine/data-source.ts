// A set on its way to a worker. This file runs inside workers too, so it must not touch the platform.
import { Data } from '#engine';

export type DataSource = { packed: Uint8Array } | { images: Uint8Array; labels: Uint8Array };

export interface Sources {
  training: DataSource;
  heldOut?: DataSource;
  /** How the user's files became these rows, as JSON. */
  conversion?: string | undefined;
}

export function openData(source: DataSource): Data {
  return 'packed' in source ? Data.unpack(source.packed) : Data.fromIdx(source.images, source.labels);
}
