// What each contestant can be asked. Every argument and answer is JSON, so it may live in a page or in Python.

export const PIXELS = 784;
export const BATCH = 64;
export const RATE = 0.05;
export const AIS_CHAINS = 64;

export interface Recipe {
  hidden: number;
  method: 'cd' | 'pcd';
  k: number;
  batch: number;
  rate: number;
  /** Only rbm-lab can. */
  centring: boolean;
  precision?: 'float32' | 'int16' | undefined;
}

export interface Schedule {
  steps: number;
  chains: number;
  /** For PyTorch, where several processes share the chains. */
  seed?: number;
}

export interface Player {
  /** Its versions. */
  about(): Promise<string>;
  /** Starts a run on thresholded MNIST from fresh weights. */
  begin(recipe: Recipe): Promise<null>;
  /** Makes this many more updates, and gives the seconds that they took. */
  train(updates: number): Promise<number>;
  /** Σⱼ (vⱼ − P(vⱼ|h))² per digit, with h sampled from v, on 64 evenly spaced digits. */
  reconstructionError(): Promise<number>;
  /** Takes up the model with this many hidden units that was written for AIS. */
  open(hidden: number): Promise<null>;
  anneal(schedule: Schedule): Promise<{ seconds: number; logZ: number; logWeights?: number[] }>;
}

/** Reads one of the files that the benchmark has laid out. */
export type ReadFile = (name: string) => Promise<Uint8Array<ArrayBuffer>>;

export function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}
