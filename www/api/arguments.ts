// JavaScript checks no types, so the API says what is wrong with an argument before anything is done with it.

export function checkObject(call: string, given: unknown): asserts given is object {
  if (typeof given === 'object' && given !== null && !Array.isArray(given)) return;
  throw new TypeError(`${call} takes an object of names and values, not ${JSON.stringify(given)}`);
}

/** A misspelt option would otherwise leave its default in force, in silence. */
export function checkOptions(call: string, given: unknown, known: string[]): void {
  checkObject(call, given);
  const [unknown] = Object.entries(given).find(([name, value]) => value !== undefined && !known.includes(name)) ?? [];
  if (unknown !== undefined)
    throw new TypeError(`${call} has no option called "${unknown}"; it has ${known.join(', ')}`);
}

export function bytesOfModel(what: string, given: unknown): Uint8Array<ArrayBuffer> {
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer as ArrayBuffer, given.byteOffset, given.byteLength);
  if (given instanceof ArrayBuffer || Array.isArray(given)) return new Uint8Array(given as ArrayBuffer);
  const advice = typeof given === 'string' ? ', not its path; read the file first' : ', as a Uint8Array';
  throw new TypeError(`${what} must be the bytes of a model file${advice}`);
}
