/**
 * Gives back the memory of arrays that a worker has finished with. A worker makes little other garbage, so tens of
 * megabytes would pile up before any were collected. Older engines cannot, and wait for that.
 */
export function release(...arrays: (Uint8Array | undefined)[]): void {
  const buffers = new Set(arrays.flatMap((array) => array?.buffer ?? []));
  for (const buffer of buffers) (buffer as { transfer?(length: number): unknown }).transfer?.(0);
}
