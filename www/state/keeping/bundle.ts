// The file of a backup, or of a lesson with attachments. It is a safetensors file: its contents are JSON in the metadata,
// and each piece of an attachment is a tensor of bytes. So it can be written and read a piece at a time.
import * as v from 'valibot';
import { hashOf, isWhole } from '../../engine/attachments.ts';
import type { BundleFault } from '../../engine/problems.ts';

export interface BundleFormat<T> {
  /** The first entry of the metadata, which holds the version. */
  key: string;
  version: number;
  contents: v.GenericSchema<unknown, T>;
  maxHeaderBytes: number;
}

export interface Bundle<T> {
  contents: T;
  pieces: Map<string, Blob>;
}

/** The header's length comes before it. */
const LENGTH_BYTES = 8;

const headerSchema = v.objectWithRest(
  { __metadata__: v.object({ contents: v.string(), sha256: v.string() }) },
  v.object({ data_offsets: v.tuple([v.number(), v.number()]) }),
);

const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

export async function writeBundle<T>(
  { key, version }: BundleFormat<T>,
  { contents, pieces }: Bundle<T>,
): Promise<Blob> {
  let end = 0;
  const tensors = [...pieces].map(
    ([name, { size }]) => [name, { dtype: 'U8', shape: [size], data_offsets: [end, (end += size)] }] as const,
  );
  const text = JSON.stringify(contents);
  const metadata = { [key]: String(version), contents: text, sha256: await hashOf(encode(text)) };
  const header = encode(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(tensors) }));
  return new Blob([BigUint64Array.of(BigInt(header.length)), header, ...pieces.values()]);
}

export async function isBundle<T>({ key }: BundleFormat<T>, file: Blob): Promise<boolean> {
  const start = `{"__metadata__":{"${key}":`;
  return (await file.slice(LENGTH_BYTES, LENGTH_BYTES + start.length).text()) === start;
}

/** Checks every hash. `refusal` words whatever is wrong. */
export async function readBundle<T>(
  format: BundleFormat<T>,
  file: Blob,
  refusal: (fault: BundleFault) => Error,
): Promise<Bundle<T>> {
  const parse = <Parsed>(schema: v.GenericSchema<unknown, Parsed>, text: string): Parsed => {
    const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
    if (!result.success) throw refusal('changed');
    return result.output;
  };
  if (!(await isBundle(format, file))) throw refusal('foreign');
  const length = Number(new DataView(await file.slice(0, LENGTH_BYTES).arrayBuffer()).getBigUint64(0, true));
  if (length > format.maxHeaderBytes) throw refusal('changed');
  if (LENGTH_BYTES + length > file.size) throw refusal('cut-short');
  const header = await file.slice(LENGTH_BYTES, LENGTH_BYTES + length).text();
  const body = file.slice(LENGTH_BYTES + length);
  const versioned = v.object({ __metadata__: v.object({ [format.key]: v.pipe(v.string(), v.digits()) }) });
  if (Number(parse(versioned, header).__metadata__[format.key]) > format.version) throw refusal('newer');
  const { __metadata__: metadata, ...tensors } = parse(headerSchema, header);
  if ((await hashOf(encode(metadata.contents))) !== metadata.sha256) throw refusal('changed');
  const pieces = new Map<string, Blob>();
  let reached = 0;
  for (const [name, { data_offsets: range }] of Object.entries(tensors)) {
    if (range[1] > body.size) throw refusal('cut-short');
    // Pieces that overlapped would let a small file take very long to hash.
    if (range[0] !== reached || range[1] < reached || !metadata.contents.includes(name)) throw refusal('changed');
    const piece = body.slice(reached, (reached = range[1]));
    if (!(await isWhole(name, new Uint8Array(await piece.arrayBuffer())))) throw refusal('changed');
    pieces.set(name, piece);
  }
  return { contents: parse(format.contents, metadata.contents), pieces };
}

/** Those of the pieces that the bundle has. */
export async function bytesOf(names: string[], pieces: Map<string, Blob>): Promise<Map<string, Uint8Array>> {
  const found = [...pieces].filter(([name]) => names.includes(name));
  return new Map(
    await Promise.all(found.map(async ([name, piece]) => [name, new Uint8Array(await piece.arrayBuffer())] as const)),
  );
}
