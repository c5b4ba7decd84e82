// A model or run file starts with its header's length in eight bytes, and then that header, which is JSON.

export interface TensorPlace {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

interface ModelParts {
  metadata: Record<string, string>;
  tensors: Record<string, TensorPlace>;
  body: Uint8Array;
}

/** The file must be one that the engine has written or read. */
export function partsOf(file: Uint8Array): ModelParts {
  const end = 8 + new DataView(file.buffer, file.byteOffset).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(file.subarray(8, end))) as Record<string, unknown>;
  const { __metadata__: metadata, ...tensors } = header;
  return { metadata: metadata ?? {}, tensors, body: file.subarray(end) } as ModelParts;
}

/** The engine's library writes several entries of metadata in a random order, and equal models must give equal files. */
export function withConversion(file: Uint8Array, conversion: string): Uint8Array {
  const parts = partsOf(file);
  return fileOf({ ...parts, metadata: { ...parts.metadata, conversion } });
}

/** For the same reason, a file is put in order before it is named by its hash. */
export function withSortedMetadata(file: Uint8Array): Uint8Array {
  const parts = partsOf(file);
  const entries = Object.entries(parts.metadata).sort(([a], [b]) => (a < b ? -1 : 1));
  return fileOf({ ...parts, metadata: Object.fromEntries(entries) });
}

/** A run file that is to open as its model alone. */
export function asModel(file: Uint8Array): Uint8Array {
  const parts = partsOf(file);
  const entries = Object.entries(parts.metadata).filter(([key]) => key !== 'rbm_lab_run_format');
  return fileOf({ ...parts, metadata: Object.fromEntries(entries) });
}

function fileOf({ metadata, tensors, body }: ModelParts): Uint8Array {
  const header = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...tensors }));
  // Spaces keep the tensors aligned.
  const length = 8 * Math.ceil(header.length / 8);
  const whole = new Uint8Array(8 + length + body.length).fill(' '.charCodeAt(0), 8, 8 + length);
  new DataView(whole.buffer).setUint32(0, length, true);
  whole.set(header, 8);
  whole.set(body, 8 + length);
  return whole;
}
