import { partsOf } from '../../www/engine/model-header.ts';

/** A model of own data as the engine alone writes it, and as earlier releases did: without its `conversion` entry. */
export function withoutConversion(model) {
  const { metadata, tensors, body } = partsOf(model);
  const text = JSON.stringify({ __metadata__: { ...metadata, conversion: undefined }, ...tensors });
  const header = text.padEnd(8 * Math.ceil(text.length / 8));
  return Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer), Buffer.from(header), body]);
}
